// The puzzle in hand, the moves made, and the searches about them.
import { ask } from "./api.js";
import { $ } from "./dom.js";

export const catalogue = { rule_sets: [], kinds: [] }; // filled before the first puzzle opens

export const state = {
  puzzle: null,
  moves: [], // as the server's action numbers
  view: null, // the picture and the legal moves
  best: null, // { cost, moves }, or { bound } if its search was stopped
  traps: null,
  distances: null,
  progress: null, // of a search that is taking a while
  show: { route: false, traps: false, distances: false },
  tab: "play",
  theme: "light",
  past: [],
  future: [],
};

const watchers = [];
export const watch = (watcher) => watchers.push(watcher);
export const changed = () => state.view && watchers.forEach((watcher) => watcher());

export function notify(text = "", mood = "") {
  Object.assign($("notice"), { textContent: text, className: mood });
}

// Changes take turns, so that quick keys or clicks each act on what the last one left.
let queue = Promise.resolve();
let waiting = 0;
export function inTurn(task) {
  $("board").ariaBusy = ++waiting > 0;
  queue = queue
    .then(task)
    .catch((error) => notify(error.message, "bad"))
    .finally(() => ($("board").ariaBusy = --waiting > 0));
  return queue;
}

// Nothing changes unless the server accepts it.
export async function show(changes = {}) {
  const next = { ...state, ...changes };
  const view = await ask("view", {
    puzzle: next.puzzle,
    moves: next.moves,
    theme: next.theme,
    route: next.show.route ? (next.best?.moves ?? []).map((move) => move.action) : [],
    traps: next.show.traps || next.tab === "edit" ? (next.traps?.cells ?? []) : [],
    distances: (next.show.distances && next.distances) || [],
  });
  Object.assign(state, changes, { view });
  history.replaceState(
    null,
    "",
    `#puzzle=${view.link}${state.moves.length ? `&moves=${state.moves.join(".")}` : ""}`,
  );
  changed();
}

export async function setPuzzle(puzzle, { undoable = true } = {}) {
  const before = state.puzzle;
  const kept = undoable && before ? { past: [...state.past, before], future: [] } : {};
  await show({ puzzle, moves: [], best: null, traps: null, distances: null, ...kept });
  notify();
  stopSearches();
  study(puzzle);
}

const searches = new Map();

export function stopSearches() {
  for (const controller of searches.values()) controller.abort();
  searches.clear();
  state.progress = null;
  changed();
}

// A newer search of the same name replaces the older. One that is stopped gives its bound.
export async function search(name, route, body) {
  searches.get(name)?.abort();
  const controller = new AbortController();
  searches.set(name, controller);
  let bound = 0;
  const onProgress = (progress) => {
    if (controller.signal.aborted) return;
    bound = progress.lower_bound;
    state.progress = { ...progress, name, route };
    changed();
  };
  try {
    return await ask(route, body, { signal: controller.signal, onProgress });
  } catch (error) {
    if (!controller.signal.aborted) notify(error.message, "bad");
    return { bound };
  } finally {
    if (state.progress?.name === name) state.progress = null;
    changed();
  }
}

function study(puzzle) {
  const keep = (key) => (found) => inTurn(() => state.puzzle === puzzle && show({ [key]: found }));
  search("best", "solve", { puzzle }).then(keep("best"));
  search("traps", "traps", { puzzle }).then(keep("traps"));
  if (state.show.distances) findDistances();
}

export async function findDistances() {
  const { puzzle } = state;
  const { cells } = await search("distances", "distances", { puzzle });
  if (cells) inTurn(() => state.puzzle === puzzle && show({ distances: cells }));
}

export function setTab(tab) {
  return inTurn(() => {
    notify();
    return show(tab === "edit" ? { tab, moves: [] } : { tab }); // an edit is to the start position
  });
}
