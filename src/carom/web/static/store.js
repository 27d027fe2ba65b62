// All that a person has done, kept in the browser. Every later release must read this store.
//
// "carom version" is 2. Each record is JSON under "carom KIND/KEY", so that two tabs that change
// different things never write the same entry. docs/pictures.md lists the kinds.
import { say } from "./words.js";

const VERSION = 2;
const KINDS = ["level", "pack", "game", "note"];
const nameOf = (kind, key) => `carom ${kind}/${key}`;

// A browser may refuse all storage. The app then works, and says that it keeps nothing.
function item(name, storage = "localStorage") {
  try {
    return window[storage].getItem(name);
  } catch {
    return null;
  }
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

export class StoreError extends Error {}

function write(name, text) {
  if (Number(item("carom version")) > VERSION)
    throw new StoreError(say("A newer Carom has written this browser's store, so nothing is kept."));
  try {
    localStorage.setItem("carom version", VERSION);
    if (text === null) localStorage.removeItem(name);
    else localStorage.setItem(name, text);
  } catch (error) {
    const isFull = error.name === "QuotaExceededError";
    throw new StoreError(
      isFull
        ? say("This browser's store is full, so this was not kept. Back up and delete under Open.")
        : say("This browser refuses to keep anything. Copy the link under Share."),
    );
  }
}

export const newKey = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
export const get = (kind, key) => parsed(item(nameOf(kind, key)));
export const remove = (kind, key) => write(nameOf(kind, key), null);

let hasAskedToPersist = false;
export function put(kind, key, value) {
  write(nameOf(kind, key), JSON.stringify(value));
  if (kind !== "note" && !hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist ||= kind !== "note";
  return key;
}

// Each record with its key, the last changed first.
export function all(kind) {
  const prefix = nameOf(kind, "");
  const names = item("carom version") ? Object.keys(localStorage) : [];
  return names
    .filter((name) => name.startsWith(prefix))
    .map((name) => ({ ...parsed(item(name)), key: name.slice(prefix.length) }))
    .sort((a, b) => b.changed - a.changed || a.key.localeCompare(b.key));
}

// Small things whose loss costs only convenience. `sessionStorage` is for this tab alone.
export function setting(name, value, storage = "localStorage") {
  try {
    if (value !== undefined) window[storage].setItem(`carom ${name}`, value);
  } catch {
    // It stays as it was.
  }
  return item(`carom ${name}`, storage);
}

export function backup() {
  const entries = KINDS.map((kind) => [kind, all(kind)]);
  return JSON.stringify({ carom_backup: VERSION, ...Object.fromEntries(entries) });
}

export const isBackup = (text) => /^\s*\{\s*"carom_backup"/.test(text);

// Writes each [kind, key, value], where null removes. Either all are written or none.
// Returns the changes that would undo these.
export function change(changes) {
  const undoing = [];
  try {
    for (const [kind, key, value] of changes) {
      undoing.unshift([kind, key, get(kind, key)]);
      value === null ? remove(kind, key) : put(kind, key, value);
    }
  } catch (error) {
    if (undoing.length > 1) change(undoing.slice(1));
    throw error;
  }
  return undoing;
}

const HAS_CONTENT = {
  level: (record) => record.puzzle,
  pack: (record) => Array.isArray(record.puzzles) && record.solved,
  game: (record) => record.now,
  note: (record) => typeof record.text === "string",
};

// A level or a pack that differs from the one in the store is added beside it.
export function restore(text) {
  const saved = parsed(text);
  if (saved?.carom_backup > VERSION) throw new Error(say("A newer Carom has made this backup."));
  const isWhole = (kind) => saved?.[kind]?.every?.((record) => record?.key && HAS_CONTENT[kind](record));
  if (!KINDS.every(isWhole)) throw new Error(say("This backup is damaged or cut off."));
  const changes = KINDS.flatMap((kind) => {
    const known = new Set(all(kind).map(({ key, ...value }) => JSON.stringify(value)));
    return saved[kind].flatMap(({ key, ...value }) => {
      if (known.has(JSON.stringify(value)) && kind !== "note") return [];
      const isTaken = ["level", "pack"].includes(kind) && get(kind, key);
      return [[kind, isTaken ? newKey() : key, value]];
    });
  });
  return change(changes);
}

// Version 1 had all levels under "carom levels", the table under "carom table", and a "carom draft".
export function migrate() {
  const [oldText, table, draft] = ["levels", "table", "draft"].map((name) => setting(name));
  const old = parsed(oldText);
  if (old?.version === 1 && old.levels?.every?.((level) => level?.puzzle)) {
    const changes = old.levels.map(({ key, puzzle }, place) => [
      "level",
      get("level", key) ? newKey() : key,
      { puzzle, changed: old.levels.length - place },
    ]);
    write("carom levels", null); // There may be no room for both.
    try {
      change(changes);
    } catch (error) {
      localStorage.setItem("carom levels", oldText);
      throw error;
    }
  }
  if (parsed(table)?.puzzle) {
    if (!get("game", "table")) put("game", "table", { now: parsed(table), past: [] });
    write("carom table", null);
  }
  if (draft !== null) {
    if (!get("note", "paste")) put("note", "paste", { text: draft });
    write("carom draft", null);
  }
}
