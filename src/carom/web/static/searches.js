// The searches under way, their progress, and what is found out about each puzzle that is opened.
import { ask } from "./api.js";
import { $, setText } from "./dom.js";
import { inTurn, notify, onNewPuzzle, show, state } from "./session.js";
import { amountOf, say } from "./words.js";

const QUIET = 300; // milliseconds before a search shows
const running = new Map();

function showProgress() {
  const now = performance.now();
  const slow = [...running.values()].find(({ began }) => now - began > QUIET);
  $("searching").hidden = !slow;
  if (!slow) return;
  const { route, progress, began } = slow;
  if (route !== "solve" || !progress)
    return setText("bound", say("Working it out: {n} s", { n: Math.round((now - began) / 1000) }));
  const bound = amountOf(progress.lower_bound, state.view.priced);
  const seen = progress.positions.toLocaleString();
  setText("bound", say("Searching: at least {bound}, {seen} positions so far", { bound, seen }));
}
setInterval(showProgress, 100);

export const stop = (...names) => names.forEach((name) => running.get(name)?.controller.abort());
$("stop").onclick = () => stop(...running.keys());

// A newer search of the same name replaces the older. One that is stopped gives its bound.
export async function search(name, route, body) {
  stop(name);
  const own = { route, controller: new AbortController(), began: performance.now() };
  const { signal } = own.controller;
  running.set(name, own);
  try {
    return await ask(route, body, { signal, onProgress: (progress) => (own.progress = progress) });
  } catch (error) {
    return { bound: own.progress?.lower_bound ?? 0, fault: signal.aborted ? "" : error.message };
  } finally {
    if (running.get(name) === own) running.delete(name);
    showProgress();
  }
}

async function find(name, route, part = (found) => found) {
  const { puzzle } = state;
  const found = await search(name, route, { puzzle });
  inTurn(() => {
    if (state.puzzle !== puzzle || running.has(name)) return;
    if (found.fault) notify(found.fault, "bad");
    return show({ [name]: part(found) });
  });
}

export const findDistances = () => find("distances", "distances", ({ cells }) => cells ?? null);

export function study() {
  stop("hint", "distances");
  find("best", "solve");
  find("traps", "traps");
  if (state.show.distances) findDistances();
}

onNewPuzzle(study);
$("again").onclick = () => inTurn(() => show({ best: null, traps: null }).then(study));
