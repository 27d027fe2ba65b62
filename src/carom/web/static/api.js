// Asking the server, which alone knows the rules.
import { say } from "./words.js";

const MAX_BYTES = 2 * 2 ** 20;

// Aborting the signal hangs up, which stops the server's search.
export async function ask(route, body = {}, { signal, onProgress } = {}) {
  const text = JSON.stringify({ language: document.documentElement.lang, ...body });
  if (new Blob([text]).size > MAX_BYTES)
    throw new Error(say("This is too large for the app. Use the carom command for it."));
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(`api/${route}`, { method: "POST", headers, body: text, signal });
    for await (const line of linesOf(response)) {
      if (line.error) throw Object.assign(new Error(line.error), line);
      if (!line.progress) return line;
      onProgress?.(line.progress);
    }
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
  }
  throw new Error(say("The server does not answer. Is carom play still running?"));
}

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let chunk; !(chunk = await reader.read()).done;) {
    const lines = (pending + chunk.value).split("\n");
    pending = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}
