// The searches under way, their progress, and what is found out about each puzzle that is opened.
import { ask } from "./api.js";
import { $, setText } from "./dom.js";
import { inTurn, notify, onNewPuzzle, show, state } from "./session.js";
import { amountOf, say } from "./words.js";

const QUIET = 300; // milliseconds before a search shows
const running = new Map();

function showProgress() {
  const now = performance.now();
  const slow = [...running.values()].find(({ route, began }) => route !== "simplest" && now - began > QUIET);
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
export async function search(name, route, body, onProgress = () => {}) {
  stop(name);
  const own = { route, controller: new AbortController(), began: performance.now() };
  const { signal } = own.controller;
  running.set(name, own);
  try {
    const note = (progress) => onProgress((own.progress = progress));
    return await ask(route, body, { signal, onProgress: note });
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
  return found;
}

// The optimum shows at once. The simplest route replaces the first, but not while that is stepped through.
async function findBest() {
  const { puzzle } = state;
  const { moves: first } = await find("best", "solve");
  if (!(first?.length > 1 && state.view.names_robots && state.puzzle === puzzle)) return;
  const { moves } = await search("simplest", "simplest", { puzzle });
  inTurn(() => {
    if (!moves || state.puzzle !== puzzle || !state.best) return;
    const simplest = { ...state.best, moves };
    return show(state.step === null ? { best: simplest } : { simplest });
  });
}

export const findDistances = () => find("distances", "distances", ({ cells }) => cells ?? null);

export function study() {
  stop("hint", "distances", "simplest", "steps");
  findBest();
  find("traps", "traps");
  if (state.show.distances) findDistances();
}

onNewPuzzle(study);
$("again").onclick = () => inTurn(() => show({ best: null, traps: null }).then(study));
