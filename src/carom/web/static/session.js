// The one model of what is open, and how it changes.
import * as address from "./address.js";
import { ask } from "./api.js";
import { $, html } from "./dom.js";
import { freeName, isKept, keep } from "./levels.js";

export const catalogue = { rule_sets: [], kinds: [], examples: [] }; // filled before any puzzle

// One open puzzle. Each has its entry in the browser's history.
const workOn = (puzzle) => ({
  entry: Math.random(),
  puzzle,
  key: null, // among the kept levels
  attempt: [], // the player's moves, as action numbers
  earlier: [], // the attempts that Undo goes back to
  past: [], // the editor's earlier drafts, each with its attempt
  future: [],
  batch: null, // the works that were opened with it
  place: 0, // among those
});
const unstudied = { best: null, traps: null, distances: null, step: null };

export const state = {
  ...workOn(null),
  ...unstudied, // `step` counts the solution's moves that are being shown, in place of the attempt
  table: null, // the printed board that is being entered
  view: null, // the picture and the legal moves
  link: "",
  show: { route: false, traps: false, distances: false },
  tab: "play",
  theme: "light",
};
const works = new Map();

const watchers = [];
export const watch = (watcher) => watchers.push(watcher);
export const changed = () => state.view && watchers.forEach((watcher) => watcher());

// `offer` is a button's label and what it does.
export function notify(text = "", mood = "", offer = null) {
  const button = offer && html("button", { onclick: offer[1] }, offer[0]);
  $("notice").replaceChildren(text, ...(button ? [" ", button] : []));
  $("notice").className = mood;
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

export const solution = ({ best } = state) => (best?.moves ?? []).map((move) => move.action);
export const staged = (now = state) => (now.tab === "table" ? now.table.puzzle : now.puzzle);

function movesShown(now) {
  if (now.tab === "edit" || now.tab === "table") return [];
  return now.step === null ? now.attempt : solution(now).slice(0, now.step);
}

// Nothing changes unless Python accepts it.
export async function show(changes = {}, isNewEntry = false) {
  const next = { ...state, ...changes };
  const overlays = next.tab !== "table" && {
    route: next.show.route ? solution(next) : [],
    traps: next.show.traps || next.tab === "edit" ? (next.traps?.cells ?? []) : [],
    distances: (next.show.distances && next.distances) || [],
    is_edited: next.tab === "edit",
  };
  const request = { puzzle: staged(next), moves: movesShown(next), theme: next.theme };
  const view = await ask("view", { ...request, ...overlays });
  Object.assign(state, changes, { view }, overlays && { link: view.link });
  const work = Object.fromEntries(Object.keys(workOn()).map((name) => [name, state[name]]));
  works.set(state.entry, work);
  if (state.batch) state.batch[state.place] = work;
  const { entry, key } = state;
  address.write(address.hashOf(state.link, state.attempt), { entry, key }, isNewEntry);
  changed();
}

const listeners = [];
export const onNewPuzzle = (listener) => listeners.push(listener);

async function setPuzzle(changes, isNewEntry) {
  await show({ ...unstudied, ...changes }, isNewEntry);
  notify();
  listeners.forEach((listener) => listener());
}

// The route stays hidden until it is asked for.
export function resume(work, tab = "play", isNewEntry = true) {
  return setPuzzle({ ...work, tab, show: { ...state.show, route: false } }, isNewEntry);
}

export const open = (puzzle, more, tab) => resume({ ...workOn(puzzle), ...more }, tab);

export function openAll(puzzles, keys = []) {
  const batch = puzzles.length > 1 ? [] : null;
  const opened = puzzles.map((puzzle, i) => ({ ...workOn(puzzle), batch, place: i, key: keys[i] ?? null }));
  batch?.push(...opened);
  return resume(opened[0]);
}

// After Back, Forward, a reload or a typed address. Returns what the link's reader found.
export async function revisit(hash, known) {
  const tab = state.tab === "edit" ? "edit" : "play";
  if (works.has(known?.entry)) return resume(works.get(known.entry), tab, false);
  const hasPuzzle = /[#&]puzzle=/.test(hash);
  const found = await ask(hasPuzzle ? "read" : "first", { text: hash });
  const work = workOn(found.puzzles[0] ?? catalogue.examples[0]);
  await resume({ ...work, attempt: found.moves ?? [], key: known?.key ?? null }, tab, false);
  return found;
}

// The editor's draft is kept as it changes. An example's title would no longer be true.
export async function redraft(puzzle, changes, isRestored = false) {
  const key = isKept(state.key, state.puzzle) ? state.key : null;
  const isTitle = catalogue.examples.some(({ id }) => id === puzzle.id);
  if (!isRestored && (isTitle || puzzle.id === undefined)) puzzle = { ...puzzle, id: freeName() };
  await setPuzzle({ puzzle, attempt: [], earlier: [], ...changes });
  await show({ key: keep(puzzle, key) });
}

export function edited(puzzle, isUndoable = true, attempt = []) {
  const before = { puzzle: state.puzzle, attempt: state.attempt };
  return redraft(puzzle, { attempt, ...(isUndoable && { past: [...state.past, before], future: [] }) });
}

export function setTab(tab) {
  return inTurn(() => {
    notify();
    return show({ tab });
  });
}

export const linkNow = () =>
  location.href.split("#")[0] + address.hashOf(state.link, state.attempt);
