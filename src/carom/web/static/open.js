// Getting a puzzle in: pasted, dropped, from the examples, or from the kept levels.
import { ask } from "./api.js";
import { $, download, html, isTyping, refill, refillChoices, setText, stored } from "./dom.js";
import { keep, levels, remove } from "./levels.js";
import * as session from "./session.js";
import { say, titleOf } from "./words.js";

const { catalogue, changed, inTurn, notify, open, setTab, state, watch } = session;
const MAX_FILE_BYTES = 1.4 * 2 ** 20; // what fits a request as Base64

// What the reader had to assume or leave out.
export function tellOf({ warnings = [], with_barriers: printed } = {}) {
  const offer = printed && [say("Add the barriers"), () => inTurn(() => open(printed))];
  if (warnings.length) notify(warnings.join("; "), "", offer);
}

async function take(found) {
  if (found.moves) await open(found.puzzles[0], { attempt: found.moves });
  else await session.openAll(found.puzzles);
  tellOf(found);
  $("board").focus({ preventScroll: true });
}

// What was typed stays, with the caret at the place that the message names.
async function read(request) {
  try {
    const how = { rules: $("paste-rules").value, legend: $("paste-legend").value };
    const found = await ask("read", { ...(await request), ...how });
    showFault("");
    await inTurn(() => take(found));
  } catch (error) {
    await setTab("open");
    showFault(error.message);
    if (!error.line || request.text === undefined) return;
    const above = request.text.split("\n").slice(0, error.line - 1);
    const at = above.reduce((sum, line) => sum + line.length + 1, (error.column ?? 1) - 1);
    $("text").focus();
    $("text").setSelectionRange(at, at + 1);
  }
}

function showFault(message) {
  setText("paste-error", message);
  $("text").ariaInvalid = Boolean(message);
}

function readText(text) {
  $("text").value = text;
  stored("draft", text);
  read({ text: $("text").value });
}

// Python gets the bytes, as only it knows how to tell their encoding.
async function requestFor(file) {
  if (file.size > MAX_FILE_BYTES)
    throw new Error(say("This is too large for the app. Use the carom command for it."));
  const bytes = new Uint8Array(await file.arrayBuffer());
  return {
    name: file.name,
    data: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")),
  };
}

$("text").value = stored("draft") ?? "";
$("text").oninput = () => stored("draft", $("text").value);
$("text").onkeydown = (event) =>
  void (event.key === "Enter" && (event.ctrlKey || event.metaKey) && $("paste").requestSubmit());
$("paste").onsubmit = (event) => {
  event.preventDefault();
  readText($("text").value);
};
$("choose").onclick = () => $("file").click();
$("file").onchange = async ({ target }) => {
  if (target.files[0]) await read(requestFor(target.files[0]));
  target.value = "";
};
addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text");
  if (text && !isTyping(event)) readText(text);
});

// Text that is dragged into a field, or about inside one, is the browser's business.
const isOurs = (event) => event.dataTransfer.types.includes("Files") || !isTyping(event);
addEventListener("dragover", (event) => {
  if (!isOurs(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
let isFromPage = false;
addEventListener("dragstart", () => (isFromPage = true));
addEventListener("dragend", () => (isFromPage = false));
addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  if (!isOurs(event)) return;
  event.preventDefault();
  const [file] = event.dataTransfer.files;
  if (file) read(requestFor(file));
  else if (!isFromPage) readText(event.dataTransfer.getData("text"));
});

$("batch-choice").onchange = ({ target: { selectedIndex } }) =>
  inTurn(() => session.resume(state.batch[selectedIndex], state.tab === "edit" ? "edit" : "play"));
$("export-levels").onclick = () =>
  download(levels().map(({ puzzle }) => `${JSON.stringify(puzzle)}\n`).join(""), "levels.jsonl");
addEventListener("storage", changed);

function levelItem({ key, puzzle }) {
  const name = String(puzzle.id ?? "");
  const restore = () => inTurn(() => (keep(puzzle, key), notify(), changed()));
  const onclick = () =>
    inTurn(() => {
      remove(key);
      notify(say("{name} was deleted.", { name }), "", [say("Undo"), restore]);
      changed();
    });
  const size = html("small", {}, ` ${puzzle.rows}×${puzzle.cols}`);
  return html(
    "li",
    {},
    html("button", { onclick: () => inTurn(() => open(puzzle, { key })) }, name, size),
    html("button", { onclick, className: "plain" }, say("Delete")),
  );
}

let drawn = null;
watch(() => {
  const names = (state.batch ?? []).map(({ puzzle }, i) => [i, `${i + 1}. ${puzzle.id ?? ""}`]);
  const kept = state.tab === "open" ? levels() : [];
  const inputs = JSON.stringify([names, state.place, state.tab, kept, say("Open")]);
  if (drawn === inputs) return;
  drawn = inputs;
  $("batch").hidden = !names.length || !["play", "edit"].includes(state.tab);
  refillChoices($("batch-choice"), names, state.place);
  const rules = catalogue.rule_sets.map(({ name, title }) => [name, say(title)]);
  refillChoices($("paste-rules"), [["", say("As the board shows")], ...rules]);
  const example = (puzzle) =>
    html("button", { onclick: () => inTurn(() => open(puzzle)) }, titleOf(puzzle));
  refill($("examples"), catalogue.examples.map(example));
  $("kept").hidden = !kept.length;
  refill($("levels"), kept.map(levelItem));
});
