// The puzzle and the attempt in the address, with an entry in the history for each puzzle opened.
import { stored } from "./dom.js";

// Safari throws after 100 writes in 30 s. Past half of that, they are made twice a second or less.
const [FREE_WRITES, SPAN, PAUSE] = [40, 30_000, 600];
let writes = [];
let waiting = null; // { hash, entry, timer }

export const hashOf = (link, moves) =>
  `#puzzle=${link}${moves.length ? `&moves=${moves.join(".")}` : ""}`;

// A reload takes up the last write, which may still have been waiting.
export function firstHash() {
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  return (isReload && stored("address", undefined, "sessionStorage")) || location.hash;
}

export function forgetWaiting() {
  clearTimeout(waiting?.timer);
  waiting = null;
}

function commit(how, hash, entry) {
  writes.push(performance.now());
  history[how](entry, "", hash);
}

function flush() {
  if (waiting) commit("replaceState", waiting.hash, waiting.entry);
  forgetWaiting();
}

export function write(hash, entry, isNew) {
  stored("address", hash, "sessionStorage");
  if (isNew) {
    flush();
    return commit("pushState", hash, entry);
  }
  const isWritten = hash === location.hash && JSON.stringify(entry) === JSON.stringify(history.state);
  if (isWritten) return forgetWaiting();
  writes = writes.filter((time) => time > performance.now() - SPAN);
  waiting = { timer: waiting?.timer ?? setTimeout(flush, PAUSE), hash, entry };
  if (writes.length < FREE_WRITES) flush();
}
