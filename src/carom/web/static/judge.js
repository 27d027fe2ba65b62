// The Judge tab. A program runs only when its button is pressed, and only in the sandbox.
import { ask } from "./api.js";
import { $, download, html, picture, setText } from "./dom.js";
import { keepText, showKeptText } from "./fields.js";
import { refillChoices } from "./refill.js";
import { Sandbox } from "./sandbox.js";
import { contestProblems, inTurn, open, state, watch } from "./session.js";
import * as store from "./store.js";
import { languagesThatRun, reply } from "./transport.js";
import { say } from "./words.js";

const FIELDS = ["code", "judge-problem", "judge-language"];
let controller = null;

function partElement({ kind, text, svg, puzzle }) {
  if (kind === "gap") return "";
  if (kind === "code") return html("pre", {}, text);
  if (kind === "large input")
    return html("button", { onclick: () => download(text, "input.txt") }, say("Save that board"));
  if (!svg) return html("p", { className: kind }, text);
  const play = html("button", { onclick: () => inTurn(() => open(puzzle)) }, say("Play this board"));
  const alt = kind === "board" ? say("The board, with an optimal route") : say("The first wrong step");
  return html("figure", { className: `${kind} once` }, html("img", { src: picture(svg), alt }), kind === "board" ? play : "");
}

function commandElements({ command, name }) {
  const problem = $("judge-problem").value;
  const save = html("button", { onclick: () => download($("code").value, name) }, say("Save the file"));
  return [
    html("p", {}, say("This page cannot run that language. Save the file, and judge it in a terminal:")),
    html("pre", {}, problem ? `${command} --problem ${problem}` : command),
    save,
  ];
}

function showRunning(isRunning) {
  setText("judge-run", isRunning ? say("Stop") : say("Judge it"));
  if (!isRunning) setText("judge-progress", "");
}

async function judge() {
  const [sandbox, { signal }] = [new Sandbox(), (controller = new AbortController())];
  const fields = { text: $("code").value, problem: $("judge-problem").value, written_in: $("judge-language").value };
  const onProgress = (progress) => {
    if (!progress.question) return setText("judge-progress", progress);
    sandbox
      .answer(progress.question)
      .then((answer) => reply(progress.token, JSON.stringify(answer)))
      .catch((error) => signal.aborted || controller.abort(error));
  };
  $("report").replaceChildren();
  setText("judge-progress", say("Starting…"));
  showRunning(true);
  try {
    const runs = await languagesThatRun();
    const found = await ask("judge", { ...fields, runs, theme: state.theme }, { signal, onProgress });
    $("report").dataset.verdict = found.verdict ?? "";
    $("report").replaceChildren(...(found.parts?.map(partElement) ?? commandElements(found)));
  } catch (error) {
    const cause = signal.aborted ? signal.reason : error;
    if (cause.name !== "AbortError") $("report").replaceChildren(html("p", { className: "error" }, cause.message));
  } finally {
    sandbox.close();
    controller = null;
    showRunning(false);
  }
  $("report").scrollIntoView({ block: "start" });
}

$("judge-run").onclick = () => (controller ? controller.abort() : judge());
for (const id of FIELDS) keepText($(id));

let spoken = null;
watch(() => {
  if (state.tab !== "judge") return;
  showKeptText($("code"));
  if (spoken === document.documentElement.lang) return;
  spoken = document.documentElement.lang;
  showRunning(Boolean(controller));
  $("judge-language").value = store.get("note", "judge-language")?.text ?? "";
  inTurn(async () => {
    const choices = (await contestProblems()).map(({ id, title }) => [id, say(title)]);
    const chosen = store.get("note", "judge-problem")?.text;
    refillChoices($("judge-problem"), [["", say("Recognise it")], ...choices], chosen);
  });
});
