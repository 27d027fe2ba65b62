// Getting a puzzle out: as a link, as text in any format, or as a picture.
import { ask } from "./api.js";
import { $, html, setText } from "./dom.js";
import { notify, state, watch } from "./session.js";
import { say } from "./words.js";

const ENDINGS = { json: "json", asp: "asp", pddl: "pddl" };
let exported = null;

async function exportText() {
  const [puzzle, to] = (exported = [state.puzzle, $("format").value]);
  const {
    text = "",
    warning,
    message,
  } = await ask("export", { puzzle, to }).catch((error) => error);
  if (exported[0] !== puzzle || exported[1] !== to) return;
  $("exported").value = text;
  $("copy-text").disabled = $("save-text").disabled = !text;
  setText("export-error", message ?? warning ?? "");
}

function save(data, ending) {
  const name = String(state.puzzle.id ?? "puzzle")
    .replace(/[^\p{L}\p{N}+-]+/gu, "-")
    .slice(0, 60);
  const href = URL.createObjectURL(new Blob([data]));
  html("a", { href, download: `${name}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    notify(say("Copied."), "good");
  } catch {
    notify(say("It is selected; press Ctrl-C to copy it."));
  }
}

$("format").onchange = exportText;
$("copy-link").onclick = () => copy($("link"));
$("copy-text").onclick = () => copy($("exported"));
$("save-text").onclick = () =>
  save(`${$("exported").value}\n`, ENDINGS[$("format").value] ?? "txt");
$("picture").onsubmit = async (event) => {
  event.preventDefault();
  const button = event.submitter;
  const overlays = Object.fromEntries(
    [...new FormData($("picture")).keys()].map((name) => [name, true]),
  );
  setText("picture-error", "");
  button.ariaDisabled = true;
  try {
    const { data } = await ask("export", {
      puzzle: state.puzzle,
      to: button.value,
      theme: state.theme,
      ...overlays,
    });
    save(
      Uint8Array.from(atob(data), (char) => char.charCodeAt(0)),
      button.value,
    );
  } catch (error) {
    setText("picture-error", error.message);
  }
  button.ariaDisabled = false;
};

watch(() => {
  if (state.tab !== "share") return;
  if ($("link").value !== location.href) $("link").value = location.href;
  if (exported?.[0] !== state.puzzle) exportText();
});
