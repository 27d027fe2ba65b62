// Getting a puzzle in: pasted, dropped, from the examples, or made to order.
import { ask } from "./api.js";
import { $, html, isTyping, setText, stored } from "./dom.js";
import { optionField, valuesIn } from "./options.js";
import { catalogue, inTurn, notify, setPuzzle, setTab, state, watch } from "./session.js";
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
    const how = { rules: $("paste-rules").value, legend: $("paste-legend").value };
    const found = await ask("read", { ...(await request), ...how });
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

function fillOrder(settings) {
  const kind = catalogue.kinds.find(({ name }) => name === order.kind.value);
  const rules = catalogue.rule_sets.find(({ name }) => name === kind.rules);
  const field = (option) => optionField(option, (settings ?? kind.settings)[option.name]);
  $("order-options").replaceChildren(...rules.options.map(field));
  if (settings) return;
  Object.assign(order.robots, {
    value: kind.robots,
    max: rules.most_robots,
    disabled: rules.most_robots < 2,
  });
  Object.assign(order.size, { value: "", placeholder: kind.size });
  order.moves.placeholder = kind.moves;
}
order.kind.onchange = () => fillOrder();

function refillChoices(select, choices) {
  const { value } = select;
  select.replaceChildren(
    ...choices.map(({ name, title }) => html("option", { value: name }, say(title))),
  );
  if (value) select.value = value;
}

let spoken = null;
watch(() => {
  if (spoken === document.documentElement.lang) return;
  const settings = spoken && valuesIn($("order-options"));
  spoken = document.documentElement.lang;
  refillChoices($("paste-rules"), [
    { name: "", title: say("As the board shows") },
    ...catalogue.rule_sets,
  ]);
  refillChoices(order.kind, catalogue.kinds);
  fillOrder(settings);
});

$("order").onsubmit = async (event) => {
  event.preventDefault();
  if (generating) return generating.abort();
  const { signal } = (generating = new AbortController());
  const body = {
    robots: Number(order.robots.value),
    unique: order.unique.checked,
    trap_free: order.trap_free.checked,
    options: valuesIn($("order-options")),
  };
  for (const key of ["kind", "size", "moves"]) body[key] = order[key].value.trim();
  setText("order-error", "");
  setText("generate", say("Stop"));
  try {
    await takeToPlay(await ask("generate", body, { signal }));
  } catch (error) {
    if (!signal.aborted) setText("order-error", error.message);
  }
  generating = null;
  setText("generate", say("Generate"));
};
