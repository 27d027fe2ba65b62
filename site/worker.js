// Runs Carom's own Python under Pyodide, and answers the page's requests one at a time.
import { FIRST_BYTES } from "./sizes.js";
import { loadPyodide } from "./pyodide/pyodide.mjs";

// Pyodide fetches its own files, so the bytes are counted where all of them pass.
let loaded = 0;
const realFetch = fetch;
self.fetch = async (...request) => {
  const response = await realFetch(...request);
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  const count = (chunk, stream) => {
    postMessage({ loaded: (0.9 * (loaded += chunk.length)) / FIRST_BYTES });
    stream.enqueue(chunk);
  };
  const body = response.body.pipeThrough(new TransformStream({ transform: count }));
  const type = response.url.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
  return new Response(body, { headers: { "Content-Type": type } });
};
const bytesOf = async (name) => (await fetch(name)).arrayBuffer();

async function start() {
  const [pyodide, packed] = await Promise.all([loadPyodide(), bytesOf("carom.tar.bz2")]);
  pyodide.unpackArchive(packed, "bztar");
  return [pyodide, pyodide.pyimport("carom.web.answer").in_worker];
}

let hasDetector = false;
try {
  const [pyodide, handle] = await start();
  self.fetch = realFetch;
  onmessage = async ({ data: { route, text } }) => {
    try {
      // Only a file can have an encoding to detect, and the detector is larger than Carom.
      if (!hasDetector && route === "read" && JSON.parse(text).data) {
        pyodide.unpackArchive(await bytesOf("chardet.tar.bz2"), "bztar");
        pyodide.pyimport("importlib").invalidate_caches();
        hasDetector = true;
      }
      handle(route, text, (line) => postMessage({ line }));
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
