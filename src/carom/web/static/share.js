// Getting a puzzle out: as a link, as text in any format, or as a picture.
import { ask } from "./api.js";
import { $, download, html, picture, setText } from "./dom.js";
import { refillChoices } from "./refill.js";
import { search } from "./searches.js";
import { catalogue, inTurn, linkNow, notify, state, watch } from "./session.js";
import { say } from "./words.js";

const OWN_ENDINGS = ["json", "asp", "pddl", "tmx", "tmj", "ldtk"];
let tilesetImage = null; // what must lie beside the exported text
const titles = () => ({
  json: "JSON",
  grid: say("Grid"),
  drawing: say("Wall drawing"),
  deal: say("Deal"),
  python: "Python",
  js: "JavaScript",
  java: "Java",
  cpp: "C++",
  "game-id": "DriftingDroids ID",
  dump: "DriftingDroids dump",
  asp: "ASP",
  pddl: "PDDL",
  tmx: "Tiled (.tmx)",
  tmj: "Tiled (.tmj)",
  ldtk: "LDtk",
});
const nameWith = (ending) =>
  `${String(state.puzzle.id ?? "puzzle").replace(/[^\p{L}\p{N}+-]+/gu, "-").slice(0, 60)}.${ending}`;

async function exportText() {
  const [puzzle, to] = [state.puzzle, $("format").value];
  $("exported").value = "";
  $("copy-text").disabled = $("save-text").disabled = true;
  const { text = "", warning, fault, image } = await search("text", "export", { puzzle, to });
  if (state.puzzle !== puzzle || $("format").value !== to) return;
  $("exported").value = text;
  tilesetImage = image;
  $("copy-text").disabled = $("save-text").disabled = !text;
  setText("export-error", fault ?? warning ?? "");
}

async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    notify(say("Copied."), "good");
  } catch {
    notify(say("It is selected, ready to be copied."));
  }
}

// The browser draws it, by default at twice the picture's size.
async function asPng(data, zoom = 2) {
  const image = html("img", { src: picture(data) });
  await image.decode();
  const scale = Math.min(zoom, 8000 / Math.max(image.width, image.height));
  const canvas = html("canvas", { width: scale * image.width, height: scale * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

const overlays = () =>
  Object.fromEntries([...new FormData($("picture")).keys()].map((name) => [name, true]));

$("format").onchange = exportText;
$("copy-link").onclick = () => copy($("link"));
$("copy-text").onclick = () => copy($("exported"));
$("save-text").onclick = async () => {
  const format = $("format").value;
  download(`${$("exported").value}\n`, nameWith(OWN_ENDINGS.includes(format) ? format : "txt"));
  if (tilesetImage) download(await asPng(tilesetImage.svg, 1), tilesetImage.name);
};
$("picture").onsubmit = async (event) => {
  event.preventDefault();
  const [ending, shown] = [event.submitter.value, overlays()];
  if (ending === "gif" && !shown.solution && !shown.search)
    return notify(say("A GIF plays the route or the search. Tick one of those."), "bad");
  const [to, name] = [ending === "png" ? "svg" : ending, nameWith(ending)];
  const request = { puzzle: state.puzzle, to, theme: state.theme, ...shown };
  const { data, fault } = await search("picture", "export", request);
  if (!data) return notify(fault, "bad");
  const bytes = Uint8Array.from(atob(data), (char) => char.charCodeAt(0));
  download(ending === "png" ? await asPng(bytes) : bytes, name);
};

// Only the formats that can hold the puzzle are offered.
async function offerFormats() {
  const { formats } = await ask("formats", { puzzle: state.puzzle });
  refillChoices($("format"), formats.map((name) => [name, titles()[name] ?? name]));
  exportText();
}

let offered = null;
watch(() => {
  if (state.tab !== "share") return;
  if ($("link").value !== linkNow()) $("link").value = linkNow();
  $("gif").hidden = !catalogue.has_gif;
  if (offered?.[0] !== state.puzzle || offered[1] !== say("Grid")) inTurn(offerFormats);
  offered = [state.puzzle, say("Grid")];
});
