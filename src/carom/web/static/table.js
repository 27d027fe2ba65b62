// A game at the table: its four quarters, then its robots, then a target, round after round.
import { ask } from "./api.js";
import { middleOf, onTap, overlay, robotOn, UNIT } from "./board.js";
import { $, discButton, html, picture, refill, setText, stored, svg } from "./dom.js";
import { inTurn, notify, open, show, state, watch } from "./session.js";
import { nameOf, say } from "./words.js";

const CORNERS = [[0, 0], [0, 1], [1, 1], [1, 0]]; // clockwise, in halves of the board
const HALF = 8;
let pictures = { theme: null, quarters: [] };

async function update(changes, more) {
  const table = { ...state.table, ...changes };
  await show({ table, ...more });
  stored("table", JSON.stringify(table));
  notify();
}

// What was entered last time, unless it cannot be read any more.
export async function restoreTable() {
  const first = { step: "quarters", corner: 0, robot: 0, round: 1 };
  try {
    const table = JSON.parse(stored("table"));
    state.table = { ...first, ...table, ...(await ask("deal", { puzzle: table.puzzle })) };
  } catch {
    state.table = { ...first, ...(await ask("deal")) };
  }
}

// The robots stay where those moves leave them. They can be moved before the target is chosen.
export async function nextRound(moves) {
  const dealt = await ask("deal", { puzzle: state.puzzle, moves });
  const round = state.puzzle.id === say("Round {n}", { n: state.table.round - 1 }) ? state.table.round : 2;
  await update({ ...dealt, step: "target", robot: 0, round }, { tab: "table" });
}

async function deal(request, changes) {
  await update({ ...(await ask("deal", { puzzle: state.table.puzzle, ...request })), ...changes });
}

function pickQuarter(quarter) {
  const { corner } = state.table;
  const next = corner < 3 ? { corner: corner + 1 } : { corner: 0, step: "robots", robot: 0 };
  return deal({ quarter, corner }, { ...next, round: 1 });
}

async function placeRobot(cell) {
  const { puzzle, robot, round } = state.table;
  const { robots } = state.view;
  const there = robotOn(cell);
  const isWaiting = round === 1 && there > robot; // it has yet to be placed, and makes way
  if (there >= 0 && there !== robot && !isWaiting) return update({ robot: there });
  const cells = [robots[robot].cells[0], cell];
  const next = round === 1 && robot + 1 < robots.length ? { robot: robot + 1 } : { robot: 0, step: "target" };
  await update({ ...(await ask("edit", { puzzle, tool: "move", cells })), ...next });
}

async function pickTarget(cell) {
  const { round } = state.table;
  const request = { puzzle: state.table.puzzle, tool: "target", cells: [cell] };
  const { puzzle } = await ask("edit", request);
  await update({ puzzle, round: round + 1 });
  await open({ ...puzzle, id: say("Round {n}", { n: round }) });
}

onTap("table", ({ cell }) =>
  inTurn(() => {
    if (state.tab !== "table") return;
    if (state.table.step === "robots") return placeRobot(cell);
    if (state.table.step === "target") return pickTarget(cell);
    const half = String(cell.map((at) => Math.floor(at / HALF)));
    return update({ corner: CORNERS.findIndex((corner) => String(corner) === half) });
  }),
);
for (const button of $("steps").children)
  button.onclick = () => inTurn(() => update({ step: button.value }));
$("deal-robots").onchange = ({ target: { value } }) =>
  inTurn(() => deal({ robots: Number(value) }, { robot: 0 }));

// Each is turned as it would lie in the marked corner.
function quarterButton({ name, address }) {
  const { corner, quarters } = state.table;
  const image = html("img", { src: address, alt: "" });
  image.style.rotate = `${90 * corner}deg`;
  const onclick = () => inTurn(() => pickQuarter(name));
  return html("button", { onclick, value: name, ariaPressed: quarters[corner] === name }, image, name);
}

async function loadPictures() {
  const { theme } = state;
  pictures.theme = theme;
  const { quarters } = await ask("quarters", { theme });
  pictures = { theme, quarters: quarters.map((q) => ({ ...q, address: picture(q.svg) })) };
  draw();
}

function draw() {
  const { step, corner, robot } = state.table;
  const { robots } = state.view;
  const places = [say("Top left"), say("Top right"), say("Bottom right"), say("Bottom left")];
  const prompts = {
    quarters: say("{corner}: pick the quarter that lies there.", { corner: places[corner] }),
    robots: say("Pick the cell on which {robot} stands.", { robot: nameOf(robots[robot].name) }),
    target: say("Pick the target on the board. If a robot stands elsewhere, move it first."),
  };
  setText("aim", prompts[step]);
  document.body.dataset.step = step;
  for (const button of $("steps").children) button.ariaPressed = button.value === step;
  $("quarters").hidden = step !== "quarters";
  $("placing").hidden = step === "quarters";
  $("deal-robots").value = robots.length;
  refill($("quarters"), pictures.quarters.map(quarterButton));
  const choose = (number) => () => inTurn(() => update({ robot: number, step: "robots" }));
  const isChosen = (number) => step === "robots" && number === robot;
  refill($("table-robots"), robots.map((each, n) => discButton(each, isChosen(n), choose(n))));
  const [y, x] = CORNERS[corner].map((half) => half * HALF * UNIT);
  const [cx, cy] = middleOf(robots[robot].cells);
  const marks = {
    quarters: svg("rect", { class: "corner", x, y, width: HALF * UNIT, height: HALF * UNIT }),
    robots: svg("circle", { class: "corner", cx, cy, r: 62 }),
  };
  overlay(marks[step] ?? "");
}

watch(() => {
  if (state.tab !== "table") return;
  if (pictures.theme !== state.theme) inTurn(loadPictures);
  draw();
});
