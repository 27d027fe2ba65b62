// Asking Python, which alone knows the rules.
import { send } from "./transport.js";
import { say } from "./words.js";

const MAX_BYTES = 2 * 2 ** 20;

export async function ask(route, body = {}, { signal, onProgress } = {}) {
  const text = JSON.stringify({ language: document.documentElement.lang, ...body });
  if (new Blob([text]).size > MAX_BYTES)
    throw new Error(say("This is too large for the app. Use the carom command for it."));
  for await (const sent of send(route, text, signal)) {
    const line = JSON.parse(sent);
    if (line.error) throw Object.assign(new Error(line.error), line);
    if (!line.progress) return line;
    onProgress?.(line.progress);
  }
}
