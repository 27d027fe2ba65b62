// A service worker that keeps the whole site, so that it works offline after one visit.
// The build fills in these two. Another version is another cache, so files of two builds never mix.
const VERSION = "{version}";
const FILES = ["{files}"];

const PREFIX = `carom ${registration.scope} `; // one host may have the site in several folders
const CACHE = PREFIX + VERSION;

async function keepAll() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((name) => new Request(name, { cache: "no-cache" })));
}

async function dropOlder() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

// The page's replies to the judge's questions, by their tokens. Either side may come first.
const replies = new Map();
function replyFor(token) {
  if (!replies.has(token)) {
    const reply = {};
    reply.text = new Promise((resolve) => (reply.give = resolve));
    replies.set(token, reply);
  }
  return replies.get(token);
}

async function answer(request) {
  const address = request.url.split(/[?#]/)[0];
  if (address.startsWith(`${registration.scope}reply/`)) {
    const token = address.split("/").at(-1);
    return new Response(await replyFor(token).text.finally(() => replies.delete(token)));
  }
  const kept = await caches.match(address.replace(/\/$/, "/index.html"), { cacheName: CACHE });
  // Some hosts redirect /index.html to /. A page may not be answered with a redirected response.
  return kept?.redirected ? new Response(kept.body, kept) : (kept ?? fetch(request));
}

addEventListener("message", (event) => {
  if (event.data === "claim") event.waitUntil(clients.claim()); // after a reload that bypassed it
  else replyFor(event.data.token).give(event.data.text);
});
addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(dropOlder()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
