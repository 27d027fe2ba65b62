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

async function answer(request) {
  const name = request.url.split(/[?#]/)[0].replace(/\/$/, "/index.html");
  return (await caches.match(name, { cacheName: CACHE })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(dropOlder()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
