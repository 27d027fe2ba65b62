// How a request gets to Python on the static site: by a message to a worker that runs Pyodide.
// One worker answers at once, and one searches, so that a search never holds up a move.
import { say } from "./words.js";

const SEARCHES = ["solve", "simplest", "steps", "traps", "distances", "generate", "export"];
const JUDGING = ["judge"]; // It waits for the page, so it has a worker of its own.
const PYTHON = ["pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
// A worker cannot be told to stop, only ended, and the next takes seconds to start.
const GRACE = 1500;

class Lane {
  worker = null;
  turn = Promise.resolve();

  start() {
    this.worker = new Worker("worker.js", { type: "module" });
    this.ready = new Promise((resolve, reject) => {
      this.worker.onerror = () => reject(new Error(say("A file could not be downloaded. Try again.")));
      this.worker.onmessage = ({ data }) => {
        if (data.loaded) document.getElementById("loaded").value = data.loaded;
        else if (data.failed) this.worker.onerror();
        else resolve();
      };
    });
    this.ready.catch(() => (this.worker.terminate(), (this.worker = null)));
    return this.ready;
  }

  // Requests take turns. `onLine` gets each line of the answer.
  ask(route, text, signal, onLine) {
    const done = this.turn.then(async () => {
      await (this.worker ? this.ready : this.start());
      if (signal?.aborted) return;
      let timer;
      await new Promise((resolve, reject) => {
        const replace = () => (this.worker.terminate(), this.start(), resolve());
        signal?.addEventListener("abort", () => (timer ??= setTimeout(replace, GRACE)));
        this.worker.onmessage = ({ data }) => {
          if (data.line) return onLine(data.line);
          if (data.failed) reject(new Error(data.isDownload ? say("A file could not be downloaded. Try again.") : data.failed));
          data.failed ? replace() : resolve();
        };
        this.worker.postMessage({ route, text });
      }).finally(() => (clearTimeout(timer), (timer = 0)));
    });
    this.turn = done.catch(() => {});
    return done;
  }
}

const [quick, slow, judging] = [new Lane(), new Lane(), new Lane()];
// The rest waits, so that the first board does not share the network or the processor.
const register = () => navigator.serviceWorker?.register("offline.js");
slow.turn = quick.start().then(() => void register()?.catch(() => {}), () => {});

export async function* send(route, text, signal) {
  const lines = [];
  let wake, fault;
  const fail = (error) => ((fault = error), wake?.());
  const lane = JUDGING.includes(route) ? judging : SEARCHES.includes(route) ? slow : quick;
  lane.ask(route, text, signal, (line) => (lines.push(line), wake?.())).catch(fail);
  signal?.addEventListener("abort", () => fail(signal.reason));
  for (;;) {
    if (fault) throw fault;
    if (lines.length) yield lines.shift();
    else await new Promise((resolve) => (wake = resolve));
  }
}

// The judge's worker waits in a request that the service worker holds until it gets this.
export async function reply(token, text) {
  navigator.serviceWorker.controller.postMessage({ token, text });
}

// So nothing can be judged where the service worker is refused, as it is without HTTPS.
export async function languagesThatRun() {
  const registration = await register()?.catch(() => null);
  if (!registration) return [];
  const container = navigator.serviceWorker;
  await new Promise((resolve, reject) => {
    const installing = registration.installing;
    installing?.addEventListener("statechange", () => {
      if (installing.state === "redundant") reject(new Error(say("A file could not be downloaded. Try again.")));
    });
    container.addEventListener("controllerchange", resolve, { once: true });
    container.ready.then(({ active }) => (container.controller ? resolve() : active.postMessage("claim")));
  });
  return ["python", "js"];
}

export async function runtimeFor(language) {
  const bytesOf = async (name) => {
    const response = await fetch(`pyodide/${name}`).catch(() => null);
    if (!response?.ok) throw new Error(say("A file could not be downloaded. Try again."));
    return [name, await response.arrayBuffer()];
  };
  return Object.fromEntries(await Promise.all(language === "python" ? PYTHON.map(bytesOf) : []));
}
