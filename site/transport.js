// How a request gets to Python on the static site: by a message to a worker that runs Pyodide.
// One worker answers at once, and one searches, so that a search never holds up a move.
import { say } from "./words.js";

const SEARCHES = ["solve", "traps", "distances", "generate", "export"];
// A worker cannot be told to stop, only ended, and the next takes seconds to start.
const GRACE = 1500;

class Lane {
  worker = null;
  turn = Promise.resolve();

  start() {
    this.worker = new Worker("worker.js", { type: "module" });
    this.ready = new Promise((resolve, reject) => {
      this.worker.onerror = () => reject(new Error(say("Carom could not be loaded. Try again.")));
      this.worker.onmessage = ({ data }) => {
        if (data.loaded) document.getElementById("loaded").value = data.loaded;
        else if (data.failed) this.worker.onerror();
        else resolve();
      };
    });
    this.ready.catch(() => (this.worker = null));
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
          if (data.failed) reject(new Error(data.failed));
          data.failed ? replace() : resolve();
        };
        this.worker.postMessage({ route, text });
      }).finally(() => (clearTimeout(timer), (timer = 0)));
    });
    this.turn = done.catch(() => {});
    return done;
  }
}

const [quick, slow] = [new Lane(), new Lane()];
// The rest waits, so that the first board does not share the network or the processor.
slow.turn = quick.start().then(() => void navigator.serviceWorker?.register("offline.js"), () => {});

export async function* send(route, text, signal) {
  const lines = [];
  let wake, fault;
  const fail = (error) => ((fault = error), wake?.());
  const lane = SEARCHES.includes(route) ? slow : quick;
  lane.ask(route, text, signal, (line) => (lines.push(line), wake?.())).catch(fail);
  signal?.addEventListener("abort", () => fail(signal.reason));
  for (;;) {
    if (fault) throw fault;
    if (lines.length) yield lines.shift();
    else await new Promise((resolve) => (wake = resolve));
  }
}
