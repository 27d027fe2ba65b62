// Runs a learner's program for the judge, in a worker that can reach nothing.
//
// The worker comes from a data: address, so it has no origin, and thus no store and no way to the
// page. It is made from sandbox.html, whose policy denies it the network. It gets all files as messages.
import { ask } from "./api.js";
import { html } from "./dom.js";
import { runtimeFor } from "./transport.js";
import { say } from "./words.js";

const SECONDS_TO_BOOT = 120;
const MOST_TEXT = 1_400_000; // what fits a reply

async function download(name) {
  const response = await fetch(name).catch(() => null);
  if (!response?.ok) throw new Error(say("A file could not be downloaded. Try again."));
  return response.text();
}

export class Sandbox {
  workers = new Map(); // one for the program, and one for its rewritten copy
  files = {};

  // Answers one of the judge's questions. web/judging.py describes them.
  async answer({ slot, program, seconds, ...request }) {
    if (program) await this.boot(slot, program.language);
    const reply = await this.exchange(slot, program ? { program } : request, seconds);
    if (reply.log?.length > MOST_TEXT)
      reply.log = `${reply.log.slice(0, reply.log.lastIndexOf("\n", MOST_TEXT))}\ncut 0\n`;
    return reply;
  }

  async boot(slot, language) {
    this.workers.get(slot)?.terminate();
    this.script ??= await download("runner.js");
    this.frame ??= await new Promise((resolve) => {
      const frame = html("iframe", { src: "sandbox.html", hidden: true, onload: () => resolve(frame) });
      document.body.append(frame);
    });
    this.files[language] ??= {
      ...(await ask("harness", { of: language })).files,
      ...(await runtimeFor(language)),
    };
    const address = `data:text/javascript,${encodeURIComponent(this.script)}`;
    this.workers.set(slot, new this.frame.contentWindow.Worker(address));
    const { lines } = await this.exchange(slot, { language, files: this.files[language] }, SECONDS_TO_BOOT);
    if (lines[0] !== "booted") throw new Error(say("This browser cannot run a program safely."));
  }

  // A worker that is not done in time is ended.
  exchange(slot, message, seconds) {
    const [worker, lines, began] = [this.workers.get(slot), [], performance.now()];
    return new Promise((resolve) => {
      const end = (more) => {
        clearTimeout(timer);
        resolve({ seconds: (performance.now() - began) / 1000, ...more, lines });
      };
      const timer = setTimeout(() => (worker.terminate(), end({ is_late: true })), 1000 * seconds);
      worker.onerror = () => end({});
      worker.onmessage = ({ data }) => {
        if (typeof data === "string") lines.length < 1000 && lines.push(data.slice(0, 400));
        else end({ output: String(data?.output ?? "").slice(-4000), log: String(data?.log ?? "") });
      };
      worker.postMessage(message);
    });
  }

  close() {
    for (const worker of this.workers.values()) worker.terminate();
    this.frame?.remove();
  }
}
