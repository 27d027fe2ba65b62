// The levels that people make, kept in the browser. Every later release must read this store:
// { "version": 1, "levels": [{ "key": text, "puzzle": the JSON form, with its name as "id" }] }
import { stored } from "./dom.js";
import { say } from "./words.js";

const VERSION = 1;

// Null if it is damaged or from a newer Carom. It is then left as it is.
function read() {
  try {
    const store = JSON.parse(stored("levels")) ?? { version: VERSION, levels: [] };
    return store.version === VERSION && store.levels.every(({ puzzle }) => puzzle) ? store : null;
  } catch {
    return null;
  }
}

// It is read afresh for each change, as another tab may have written to it.
function update(change) {
  const store = read();
  const text = store && JSON.stringify({ ...store, levels: change(store.levels) });
  if (!text || stored("levels", text) !== text)
    throw new Error(say("This browser cannot keep the level. Copy its link under Share."));
}

export const levels = () => read()?.levels ?? [];
export const remove = (key) => update((all) => all.filter((level) => level.key !== key));

export function freeName() {
  const taken = new Set(levels().map(({ puzzle }) => puzzle.id));
  for (let n = 1; ; n++) if (!taken.has(say("Level {n}", { n }))) return say("Level {n}", { n });
}

// Only a level that still is what it was `before` is replaced, so an old tab overwrites nothing.
export const isKept = (key, before) =>
  levels().some((l) => l.key === key && JSON.stringify(l.puzzle) === JSON.stringify(before));

export function keep(puzzle, key = null) {
  key ??= crypto.getRandomValues(new Uint32Array(2)).join("-");
  update((all) => [{ key, puzzle }, ...all.filter((level) => level.key !== key)]);
  return key;
}
