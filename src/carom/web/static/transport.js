// How a request gets to Python: here, over HTTP to `carom play`. The static site has its own.
import { say } from "./words.js";

// Yields the lines of the answer. Aborting the signal hangs up, which stops the server's search.
export async function* send(route, text, signal) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(`api/${route}`, { method: "POST", headers, body: text, signal });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let pending = "";
    for (let chunk; !(chunk = await reader.read()).done;) {
      const lines = (pending + chunk.value).split("\n");
      pending = lines.pop();
      yield* lines;
    }
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
  }
  throw new Error(say("The server does not answer. Is carom play still running?"));
}

// The judge waits for this answer to one of its questions.
export async function reply(token, text) {
  const headers = { "Content-Type": "application/json" };
  await fetch(`api/reply/${token}`, { method: "POST", headers, body: text });
}

// The server has no Python that the browser could run.
export const languagesThatRun = async () => ["js"];
export const runtimeFor = async () => ({});
