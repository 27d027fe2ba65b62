// Runs Carom's own Python under Pyodide, and answers the page's requests one at a time.
import { FIRST_BYTES } from "./sizes.js";
import { loadPyodide } from "./pyodide/pyodide.mjs";

// Pyodide fetches its own files, so the bytes are counted where all of them pass.
let loaded = 0;
const realFetch = fetch;
// Pyodide would wait for ever for a file that fails, so each failure is told to the page at once.
function fail(error) {
  postMessage({ failed: String(error), isDownload: true });
  throw error;
}
self.fetch = async (...request) => {
  const response = await realFetch(...request).catch(fail);
  if (!response.ok) fail(new Error(`${response.url}: ${response.status}`));
  const count = (chunk, stream) => {
    postMessage({ loaded: (0.9 * (loaded += chunk.length)) / FIRST_BYTES });
    stream.enqueue(chunk);
  };
  const { readable: body, writable } = new TransformStream({ transform: count });
  response.body.pipeTo(writable).catch(fail);
  const type = response.url.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
  return new Response(body, { headers: { "Content-Type": type } });
};

async function bytesOf(name) {
  const response = await fetch(name).catch(fail);
  return response.ok ? response.arrayBuffer().catch(fail) : fail(new Error(name));
}

// Python cannot pause for a message. It can for a request, which offline.js holds until the page replies.
function waitForReply(token) {
  const request = new XMLHttpRequest();
  request.open("GET", `reply/${token}`, false);
  request.send();
  return request.responseText;
}

// These are large, and seldom needed. Only a file can have an encoding to detect.
const LATER = {
  "chardet.tar.bz2": (route, text) => route === "read" && JSON.parse(text).data,
  "judge.tar.bz2": (route) => route === "judge" || route === "harness",
};

async function start() {
  const [pyodide, packed] = await Promise.all([loadPyodide(), bytesOf("carom.tar.bz2")]);
  pyodide.unpackArchive(packed, "bztar");
  return [pyodide, pyodide.pyimport("carom.web.answer").in_worker];
}

try {
  const [pyodide, handle] = await start();
  self.fetch = realFetch;
  onmessage = async ({ data: { route, text } }) => {
    try {
      for (const [name, isNeeded] of Object.entries(LATER)) {
        if (!isNeeded(route, text)) continue;
        pyodide.unpackArchive(await bytesOf(name), "bztar");
        pyodide.pyimport("importlib").invalidate_caches();
        delete LATER[name];
      }
      handle(route, text, (line) => postMessage({ line }), waitForReply);
      postMessage({});
    } catch (error) {
      postMessage({ failed: String(error.message).trim().split("\n").at(-1) });
    }
  };
  postMessage({});
} catch (error) {
  console.error(error);
  postMessage({ failed: String(error) });
}
