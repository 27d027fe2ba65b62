// The levels and packs in the store: listing them, deleting them, and backing them up.
import { $, download, html } from "./dom.js";
import { refill } from "./refill.js";
import { changed, inTurn, notify, openLevel, openPack, state, watch } from "./session.js";
import * as store from "./store.js";
import { say, titleOf } from "./words.js";

const asLines = (puzzles) => puzzles.map((puzzle) => `${JSON.stringify(puzzle)}\n`).join("");
const records = () =>
  ["pack", "level"].flatMap((kind) => store.all(kind).map((record) => ({ ...record, kind })));

// A change to the store that its notice can undo.
export function undoably(undoing, text) {
  const undo = () => inTurn(() => (store.change(undoing), notify(), changed()));
  notify(text, "", [say("Undo"), undo]);
  changed();
}

// What is deleted keeps its place in the list, so nothing moves under the finger.
const marked = (isDeleted) => ({ kind, key }) => [kind, key, { ...store.get(kind, key), isDeleted }];

function itemOf(record) {
  const { kind, key, puzzle, puzzles, solved, isDeleted } = record;
  const detail = puzzle
    ? `${puzzle.rows}×${puzzle.cols}`
    : say("{solved} of {count} solved", { solved: Object.keys(solved).length, count: puzzles.length });
  const name = puzzle ? String(puzzle.id ?? "") : titleOf({ id: record.name }, !record.isExample);
  const open = () => inTurn(() => (kind === "pack" ? openPack(key) : openLevel(key)));
  const toggle = () => inTurn(() => (store.change([marked(!isDeleted)(record)]), changed()));
  const save = () => download(asLines(puzzles ?? [puzzle]), `${name || "level"}.jsonl`);
  const item = html(
    "li",
    { className: isDeleted ? "deleted" : "" },
    html("button", { onclick: open, disabled: Boolean(isDeleted) }, name, html("small", {}, ` ${detail}`)),
    html("button", { onclick: save, className: "plain" }, say("Save")),
    html("button", { onclick: toggle, className: "plain toggle" }, isDeleted ? say("Undo") : say("Delete")),
  );
  item.dataset.id = key;
  return item;
}

const isGenerated = (record) => record.isGenerated;

$("delete-generated").onclick = () =>
  inTurn(() => {
    const undoing = store.change(records().filter(isGenerated).map(marked(true)));
    undoably(undoing, say("The generated levels were deleted."));
  });
$("purge").onclick = () =>
  inTurn(() => {
    const deleted = records().filter(({ isDeleted }) => isDeleted);
    undoably(store.change(deleted.map(({ kind, key }) => [kind, key, null])), say("The list was cleared."));
  });
$("backup").onclick = () => download(store.backup(), "carom-backup.json");
$("export-levels").onclick = () => {
  const levels = store.all("level").filter(({ isDeleted }) => !isDeleted);
  download(asLines(levels.map(({ puzzle }) => puzzle)), "levels.jsonl");
};

let drawn = null;
watch(() => {
  if (state.tab !== "open") return;
  const listed = records().filter(({ puzzle, puzzles }) => puzzle || puzzles);
  const inputs = JSON.stringify([listed, say("Delete")]);
  if (drawn === inputs) return;
  drawn = inputs;
  const [own, generated] = [listed.filter((each) => !isGenerated(each)), listed.filter(isGenerated)];
  $("kept").hidden = !own.length;
  $("generated-box").hidden = !generated.length;
  $("export-levels").disabled = !listed.some(({ puzzle, isDeleted }) => puzzle && !isDeleted);
  $("purge").disabled = !listed.some(({ isDeleted }) => isDeleted);
  refill($("levels"), own.map(itemOf));
  refill($("generated"), generated.map(itemOf));
});
