// Getting a puzzle in: pasted, dropped, or from the examples.
import { ask } from "./api.js";
import { $, html, isTyping, setText } from "./dom.js";
import { keepText } from "./fields.js";
import { undoably } from "./library.js";
import { refill, refillChoices } from "./refill.js";
import * as session from "./session.js";
import * as store from "./store.js";
import { followGame } from "./table.js";
import { say, titleOf } from "./words.js";

const { catalogue, inTurn, keepPack, notify, open, openPack, packOf, setTab, state, watch } = session;
const PROBLEM = "problem:"; // before a contest problem's id, among the choices of rules
const MAX_FILE_BYTES = 1.4 * 2 ** 20; // what fits a request as Base64

// What the reader had to assume or leave out.
export function tellOf({ warnings = [], with_barriers: printed } = {}) {
  const offer = printed && [say("Add the barriers"), () => inTurn(() => open(printed))];
  if (warnings.length) notify(warnings.join("; "), "", offer);
}

async function take(found, name) {
  const { puzzles, moves: attempt = [] } = found;
  if (puzzles.length === 1) await open(puzzles[0], { attempt });
  else {
    let key;
    try {
      key = keepPack(puzzles, name ?? say("Pack of {count}", { count: puzzles.length }));
    } finally {
      await (key ? openPack(key) : open(puzzles[0])); // The first opens even if the store is full.
    }
  }
  tellOf(found);
  $("board").focus({ preventScroll: true });
}

// The choices count only while they can be seen, and for one puzzle.
function choices() {
  if (state.tab !== "open") return {};
  const [rules, legend] = [$("paste-rules").value, $("paste-legend").value];
  return rules.startsWith(PROBLEM) ? { problem: rules.slice(PROBLEM.length) } : { rules, legend };
}

// What was typed stays, with the caret at the place that the message names.
async function read(request, how = choices()) {
  try {
    const found = await ask("read", { ...request, ...how });
    showFault("");
    $("paste-rules").value = $("paste-legend").value = "";
    await inTurn(() => take(found, request.name));
  } catch (error) {
    await setTab("open");
    showFault(error.message);
    if (request.text === undefined) return;
    if (error.line) {
      const above = request.text.split("\n").slice(0, error.line - 1);
      const at = above.reduce((sum, line) => sum + line.length + 1, (error.column ?? 1) - 1);
      $("text").focus();
      $("text").setSelectionRange(at, at + 1);
    }
    await offerProblems(request);
  }
}

// A contest's input needs its problem, and no legend would help.
async function offerProblems({ text }) {
  const { problems: fitting } = await ask("problems_for", { text }).catch(() => ({ problems: [] }));
  const problems = fitting.length ? (await session.contestProblems()).filter(({ id }) => fitting.includes(id)) : [];
  if (!problems.length) return;
  showFault(say("This looks like a contest's input. Which problem is it for?"));
  const offer = ({ id, title }) =>
    html("button", { type: "button", onclick: () => read({ text }, { problem: id }) }, say(title));
  refill($("paste-problems"), problems.map(offer));
}

function showFault(message) {
  setText("paste-error", message);
  $("text").ariaInvalid = Boolean(message);
  $("paste-problems").replaceChildren();
}

function restore(text) {
  return inTurn(async () => {
    const undoing = store.restore(text);
    await followGame();
    await session.show({ tab: "open" });
    undoably(undoing, say("The backup was restored."));
  });
}

function readText(text) {
  if (store.isBackup(text)) return restore(text);
  $("text").value = text;
  $("text").dispatchEvent(new Event("input"));
  read({ text: $("text").value });
}

// Python gets the bytes, as only it knows how to tell their encoding.
async function asBase64(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

const refuse = (message) => setTab("open").then(() => showFault(message));

// A map may come with its tilesets, and a project with its levels.
async function readFiles(chosen) {
  const files = [...chosen].filter(({ type }) => chosen.length === 1 || !type.startsWith("image/"));
  const maps = files.filter(({ name }) => /\.(tmx|tmj|ldtk)$/i.test(name));
  const main = maps.length ? maps : files.filter(({ name }) => files.length === 1 || !/\.t(s?[xj])$/i.test(name));
  if (main.length !== 1) return refuse(say("Open one file at a time, or a map with the files that it needs."));
  const [file] = main;
  if (store.isBackup(await file.slice(0, 100).text())) return restore(await file.text());
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_FILE_BYTES)
    return refuse(say("This is too large for the app. Use the carom command for it."));
  const companions = {};
  for (const other of files) if (other !== file) companions[other.name] = await asBase64(other);
  return read({ name: file.name, data: await asBase64(file), companions });
}

keepText($("text"), "paste");
$("text").onkeydown = (event) =>
  void (event.key === "Enter" && (event.ctrlKey || event.metaKey) && $("paste").requestSubmit());
$("paste").onsubmit = (event) => {
  event.preventDefault();
  readText($("text").value);
};
$("choose").onclick = $("restore").onclick = () => $("file").click();
$("file").onchange = async ({ target }) => {
  if (target.files.length) await readFiles(target.files);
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
  if (event.dataTransfer.files.length) readFiles(event.dataTransfer.files);
  else if (!isFromPage) readText(event.dataTransfer.getData("text"));
});

// The focus goes back to the board, so that the arrow keys move the robot and not the choice.
$("batch-choice").onchange = ({ target: { selectedIndex } }) => {
  $("board").focus({ preventScroll: true, focusVisible: false });
  inTurn(() => openPack(state.pack, selectedIndex, state.tab));
};

async function openExamplePack(name) {
  const { puzzles } = await ask("pack", { name });
  await openPack(keepPack(puzzles, name, { isExample: true }));
}

let listed = null;
watch(() => {
  const pack = packOf(state);
  const label = ({ id }, place) => `${place in pack.solved ? "✓ " : ""}${place + 1}. ${id ?? ""}`;
  const labels = pack?.puzzles.map((puzzle, place) => [place, label(puzzle, place)]) ?? [];
  $("batch-choice").hidden = !pack || state.tab === "table";
  $("name").hidden = !$("batch-choice").hidden;
  if (listed !== (listed = JSON.stringify([labels, state.place]))) refillChoices($("batch-choice"), labels, state.place);
});

let spoken = null;
watch(() => {
  if (state.tab !== "open" || spoken === document.documentElement.lang) return;
  if (!spoken) $("text").value ||= store.get("note", "paste")?.text ?? "";
  spoken = document.documentElement.lang;
  const example = (puzzle) => html("button", { onclick: () => inTurn(() => open(puzzle)) }, titleOf(puzzle));
  const pack = (name) => html("button", { onclick: () => inTurn(() => openExamplePack(name)) }, titleOf({ id: name }));
  refill($("examples"), [...catalogue.examples.map(example), ...catalogue.packs.map(pack)]);
  inTurn(async () => {
    const rules = catalogue.rule_sets.map(({ name, title }) => [name, say(title)]);
    const problems = (await session.contestProblems()).map(({ id, title }) => [PROBLEM + id, say(title)]);
    refillChoices($("paste-rules"), [["", say("As the board shows")], ...rules, ...problems]);
  });
});
