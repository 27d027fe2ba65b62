// The one model of what is open, and how it changes.
import * as address from "./address.js";
import { ask } from "./api.js";
import { $, html } from "./dom.js";
import * as store from "./store.js";
import { say } from "./words.js";

export const catalogue = { rule_sets: [], kinds: [], examples: [] }; // filled before any puzzle

let problems = null;
export const contestProblems = async () => (problems ??= (await ask("contest_problems")).problems);

// One open puzzle. Each has its entry in the browser's history.
const workOn = (puzzle) => ({
  entry: Math.random(),
  puzzle,
  key: null, // of its level in the store
  pack: null, // or else of its pack
  place: 0, // in that pack
  round: null, // of the game at the table
  attempt: [], // the player's moves, as action numbers
  earlier: [], // the attempts that Undo goes back to
  past: [], // the editor's earlier drafts, each with its attempt
  future: [],
});
const unstudied = { best: null, traps: null, distances: null, simplest: null, step: null, watched: null };

export const state = {
  ...workOn(null),
  ...unstudied, // `step` counts the solution's moves that are being shown, in place of the attempt
  table: null, // the game at the table, as it is now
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
  $("messages").classList.toggle("has-notice", Boolean(text));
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
  if (now.tab === "search") return now.watched?.actions ?? [];
  return now.step === null ? now.attempt : solution(now).slice(0, now.step);
}

// Nothing changes unless Python accepts it.
export async function show(changes = {}, isNewEntry = false) {
  const next = { ...state, ...changes };
  const overlays = !["table", "search"].includes(next.tab) && {
    route: next.show.route ? solution(next) : [],
    traps: next.show.traps || next.tab === "edit" ? (next.traps?.cells ?? []) : [],
    distances: (next.show.distances && next.distances) || [],
    is_edited: next.tab === "edit",
  };
  const request = { puzzle: staged(next), moves: movesShown(next), theme: next.theme };
  const view = await ask("view", { ...request, ...overlays });
  if (next.tab === "table" && next.puzzle !== state.puzzle)
    state.link = (await ask("view", { puzzle: next.puzzle })).link;
  Object.assign(state, changes, { view }, next.tab !== "table" && { link: view.link });
  const work = Object.fromEntries(Object.keys(workOn()).map((name) => [name, state[name]]));
  works.set(state.entry, work);
  const { entry, key, pack, place, round, tab } = state;
  address.write(address.hashOf(state.link, state.attempt), { entry, key, pack, place, round, tab }, isNewEntry);
  changed();
}

const listeners = [];
export const onNewPuzzle = (listener) => listeners.push(listener);

async function setPuzzle(changes, isNewEntry) {
  await show({ ...unstudied, ...changes }, isNewEntry);
  notify();
  listeners.forEach((listener) => listener());
}

export const packOf = ({ pack }) => (pack ? store.get("pack", pack) : null);
const storedPuzzle = (work) => (work.key ? store.get("level", work.key)?.puzzle : packOf(work)?.puzzles[work.place]);
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

// Another tab may have changed the level since. Undo in the editor then leads back to this version.
function upToDate(work) {
  const puzzle = storedPuzzle(work);
  if (!puzzle || isSame(puzzle, work.puzzle)) return work;
  const past = [...work.past, { puzzle: work.puzzle, attempt: work.attempt }];
  return { ...work, puzzle, past, future: [], attempt: [], earlier: [] };
}

export function followStore() {
  const work = works.get(state.entry);
  const now = work && upToDate(work);
  if (now === work) return changed();
  return setPuzzle(now).then(() => notify(say("This level was changed in another tab.")));
}

// The route stays hidden until it is asked for.
export function resume(work, tab = "play", isNewEntry = true) {
  return setPuzzle({ ...upToDate(work), tab, show: { ...state.show, route: false } }, isNewEntry);
}

export const open = (puzzle, more, tab) => resume({ ...workOn(puzzle), ...more }, tab);
export const openLevel = (key) => open(store.get("level", key).puzzle, { key });

// By default, at the level that was open last. The moves made there are kept until a reload.
export async function openPack(key, place = store.get("pack", key).place, tab = "play") {
  const pack = store.get("pack", key);
  const known = [...works.values()].findLast((work) => work.pack === key && work.place === place);
  await resume({ ...(known ?? workOn(pack.puzzles[place])), entry: Math.random(), pack: key, place }, tab);
  store.put("pack", key, { ...pack, place });
}

// Several puzzles become a pack, unless the store has that pack already. Returns its key.
export function keepPack(puzzles, name, more) {
  const known = store.all("pack").find((pack) => !pack.isDeleted && isSame(pack.puzzles, puzzles));
  const pack = { name, puzzles, solved: {}, place: 0, changed: Date.now(), ...more };
  return known?.key ?? store.put("pack", store.newKey(), pack);
}

// After Back, Forward, a reload or a typed address. Returns what the link's reader found.
export async function revisit({ hash, entry: known, isRemembered }) {
  const tab = known?.tab ?? "play";
  if (works.has(known?.entry)) return resume(works.get(known.entry), tab, false);
  const given = isRemembered || !/[#&]puzzle=/.test(hash) ? (await ask("first")).puzzles[0] : null;
  if (given || !/[#&]puzzle=/.test(hash)) return resume(workOn(given ?? catalogue.examples[0]), "play", false);
  const found = await ask("read", { text: hash });
  const { entry, ...place } = known ?? {};
  const work = { ...workOn(found.puzzles[0]), ...place, attempt: found.moves };
  // The store may spell the same puzzle in another way than its link does.
  const kept = storedPuzzle(work);
  if (kept && hash.includes((await ask("view", { puzzle: kept })).link)) work.puzzle = kept;
  await resume(work, tab, false);
  return known ? {} : found;
}

function freeName() {
  const taken = new Set(store.all("level").map(({ puzzle }) => puzzle?.id));
  for (let n = 1; ; n++) if (!taken.has(say("Level {n}", { n }))) return say("Level {n}", { n });
}

export const isExample = ({ key, pack, puzzle }) =>
  !key && !pack && catalogue.examples.some((example) => isSame(example, puzzle));

// The editor's draft is kept as it changes: in its pack, or else as a level.
// The title of an example or a round would no longer be true.
export async function redraft(puzzle, changes, isRestored = false) {
  const pack = packOf(state);
  const hasOldTitle = (isExample(state) || state.round) && puzzle.id === state.puzzle.id;
  if (!isRestored && !pack && (hasOldTitle || puzzle.id === undefined)) puzzle = { ...puzzle, id: freeName() };
  const key = pack ? null : (state.key ?? store.newKey());
  await setPuzzle({ puzzle, attempt: [], earlier: [], key, round: null, ...changes });
  if (!pack) return void store.put("level", key, { puzzle, changed: Date.now() });
  const { [state.place]: _, ...solved } = pack.solved;
  store.put("pack", state.pack, { ...pack, solved, puzzles: pack.puzzles.with(state.place, puzzle) });
  changed();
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
