// The puzzle and the attempt in the address, with an entry in the history for each puzzle opened.
import { setting } from "./store.js";

// Safari throws after 100 writes in 30 s. Past half of that, they are made twice a second or less.
const [FREE_WRITES, SPAN, PAUSE] = [40, 30_000, 600];
let writes = [];
let waiting = null; // { hash, entry, timer }

export const hashOf = (link, moves) =>
  `#puzzle=${link}${moves.length ? `&moves=${moves.join(".")}` : ""}`;

function placeIn(storage) {
  try {
    return JSON.parse(setting("place", undefined, storage));
  } catch {
    return null;
  }
}

// A reload takes up this tab's last write, which may still have been waiting. A visit without a
// puzzle in its address takes up the last write of any tab.
export function firstPlace() {
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  const given = { hash: location.hash, entry: history.state };
  if (isReload) return placeIn("sessionStorage") ?? given;
  return location.hash ? given : { ...(placeIn("localStorage") ?? given), isRemembered: true };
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
  for (const storage of ["sessionStorage", "localStorage"])
    setting("place", JSON.stringify({ hash, entry }), storage);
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
