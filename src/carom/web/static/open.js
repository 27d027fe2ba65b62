// Getting a puzzle in: pasted, dropped, from the examples, or made to order.
import { ask } from "./api.js";
import { $, html, isTyping, setText, stored } from "./dom.js";
import { inTurn, notify, setPuzzle, setTab, state, watch } from "./session.js";
import { say, titleOf } from "./words.js";

const MAX_FILE_BYTES = 1.4 * 2 ** 20; // what fits a request as Base64

export async function take({ puzzles, warnings = [] }, tab = "play") {
  await inTurn(() => setPuzzle(puzzles[0]));
  $("batch").hidden = puzzles.length < 2;
  $("batch-choice").replaceChildren(
    ...puzzles.map((puzzle, i) => html("option", {}, `${i + 1}. ${puzzle.id ?? ""}`)),
  );
  $("batch-choice").onchange = ({ target }) =>
    inTurn(() => setPuzzle(puzzles[target.selectedIndex]));
  await setTab(tab);
  if (warnings.length) notify(warnings.join("; "));
  $("board").focus();
}

// What was typed stays, with the caret at the place that the message names.
async function read(request) {
  try {
    const found = await ask("read", await request);
    showFault("");
    state.show.route = true;
    await take(found);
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

// The server gets the bytes, as only it knows how to tell their encoding.
async function requestFor(file) {
  if (file.size > MAX_FILE_BYTES) throw new Error(say("too large"));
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
addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dropping");
  const [file] = event.dataTransfer.files;
  if (file) read(requestFor(file));
  else readText(event.dataTransfer.getData("text"));
});

export const examples = ask("examples").then(({ puzzles }) => puzzles);
examples.then((puzzles) => {
  const buttons = puzzles.map((puzzle) =>
    html("button", { onclick: () => takeToPlay({ puzzles: [puzzle] }) }),
  );
  buttons.forEach((button, i) => (button.id = `example-${i}`));
  const label = () => buttons.forEach(({ id }, i) => setText(id, titleOf(puzzles[i])));
  $("examples").append(...buttons);
  watch(label);
  label();
});

function takeToPlay(found) {
  state.show.route = false;
  return take(found);
}

const order = $("order").elements;
let generating = null;

order.kind.onchange = () => {
  const kind = order.kind.value;
  Object.assign(order.robots, { value: kind === "game" ? 4 : 1, disabled: kind === "pivot" });
  Object.assign(order.size, {
    value: "",
    placeholder: kind === "game" ? "16x16" : "10x10",
    disabled: kind === "game",
  });
  order.moves.placeholder = { slide: "10-20", pivot: "19-30", game: "6-12" }[kind];
};

$("order").onsubmit = async (event) => {
  event.preventDefault();
  if (generating) return generating.abort();
  const { signal } = (generating = new AbortController());
  const body = {
    robots: Number(order.robots.value),
    unique: order.unique.checked,
    trap_free: order.trap_free.checked,
  };
  for (const key of ["kind", "size", "moves"]) body[key] = order[key].value.trim();
  setText("order-error", "");
  setText("generate", say("stop"));
  try {
    await takeToPlay(await ask("generate", body, { signal }));
  } catch (error) {
    if (!signal.aborted) setText("order-error", error.message);
  }
  generating = null;
  setText("generate", say("generate"));
};
