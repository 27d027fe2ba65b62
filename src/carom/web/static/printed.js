// Entering the board on one's table, by picking its four quarters from their pictures.
import { ask } from "./api.js";
import { $, html, refill } from "./dom.js";
import { pickTool } from "./edit.js";
import { take } from "./open.js";
import { notify, state, watch } from "./session.js";
import { say } from "./words.js";

const picked = ["1A", "2A", "3A", "4A"]; // clockwise from the north-west
let corner = 0;
let pictures = new Map();
let loadedFor = null;

// Each is turned as it would lie in that corner.
function button(name, turns, properties, ...caption) {
  const picture = html("img", { src: pictures.get(name), alt: "" });
  picture.style.rotate = `${90 * turns}deg`;
  return html("button", properties, picture, ...caption);
}

function cornerButton(name, number) {
  const onclick = () => ((corner = number), draw());
  const places = [say("Top left"), say("Top right"), say("Bottom right"), say("Bottom left")];
  return button(name, number, {
    onclick,
    ariaPressed: number === corner,
    ariaLabel: `${places[number]}: ${name}`,
  });
}

function quarterButton(name) {
  const onclick = () => {
    picked[corner] = name;
    corner = (corner + 1) % 4;
    draw();
  };
  return button(name, corner, { onclick, ariaPressed: picked[corner] === name }, name);
}

function draw() {
  refill($("corners"), picked.map(cornerButton));
  refill($("quarters"), [...pictures.keys()].map(quarterButton));
}

async function load() {
  const wanted = `${state.theme} ${say("Quarter")}`;
  if (!$("printed").open || loadedFor === wanted) return;
  loadedFor = wanted;
  const { quarters } = await ask("quarters", { theme: state.theme });
  pictures.forEach((address) => URL.revokeObjectURL(address));
  pictures = new Map(
    quarters.map(({ name, svg }) => [
      name,
      URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })),
    ]),
  );
  draw();
}

const complain = (error) => notify(error.message, "bad");
watch(($("printed").ontoggle = () => void load().catch(complain)));

async function deal() {
  const found = await ask("deal", { quarters: picked, robots: Number($("deal-robots").value) });
  pickTool("goal");
  await take(found, "edit");
  notify(say("Drag the robots to their cells, and click the target."));
}
$("deal").onclick = () => deal().catch(complain);
