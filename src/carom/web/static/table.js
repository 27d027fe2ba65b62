// A game at the table: its four quarters, then its robots, then a target, round after round.
import { ask } from "./api.js";
import { middleOf, onTap, overlay, robotOn, robotShape, UNIT } from "./board.js";
import { $, discButton, html, picture, setText, svg } from "./dom.js";
import { setValue } from "./fields.js";
import { refill } from "./refill.js";
import { inTurn, notify, open, show, state, watch } from "./session.js";
import * as store from "./store.js";
import { nameOf, say } from "./words.js";

const CORNERS = [[0, 0], [0, 1], [1, 1], [1, 0]]; // clockwise, in halves of the board
const HALF = 8;
const MOST_UNDOS = 60;
let pictures = { theme: null, quarters: [] };
let past = []; // the earlier states of the game

const cornerNames = () => [say("Top left"), say("Top right"), say("Bottom right"), say("Bottom left")];

// `corners` and `unplaced` list the quarters and the robots that have yet to be entered.
const NEW_GAME = { step: "quarters", corner: 0, robot: 0, round: 1, corners: [0, 1, 2, 3], unplaced: [0, 1, 2, 3] };

async function become(table, earlier, more) {
  await show({ table, ...more });
  past = earlier.slice(-MOST_UNDOS);
  notify();
  draw();
  store.put("game", "table", { now: table, past });
}

// Choosing a step, a corner or a robot changes nothing on the table, so Undo passes over it.
const choose = (choice) => become({ ...state.table, ...choice }, past);
const update = (changes, more) => become({ ...state.table, ...changes }, [...past, state.table], more);

// The game in the store, unless it cannot be read any more.
async function storedGame() {
  try {
    const { now, past: earlier } = store.get("game", "table");
    const table = { ...NEW_GAME, corners: [], unplaced: [], ...now };
    return [{ ...table, ...(await ask("deal", { puzzle: table.puzzle })) }, earlier];
  } catch {
    return [{ ...NEW_GAME, ...(await ask("deal")) }, []];
  }
}

export async function restoreGame() {
  [state.table, past] = await storedGame();
}

// There is one game, which all tabs of the browser show.
export const followGame = () => restoreGame().then(() => show());

// The robots stay where those moves leave them. They can be moved before the target is chosen.
export async function nextRound(moves) {
  const dealt = await ask("deal", { puzzle: state.puzzle, moves });
  const isOtherGame = !state.round && past.length > 0;
  const isBack = state.round && state.round < state.table.round;
  const round = (state.round ?? 1) + 1;
  await update({ ...dealt, step: "target", robot: 0, round, corners: [], unplaced: [] }, { tab: "table" });
  if (isOtherGame || isBack) notify(say("This replaces what was on the table."), "", [say("Undo"), undo]);
}

function undo() {
  inTurn(() => past.length && become(past.at(-1), past.slice(0, -1)));
}

// The first thing that is still to be entered.
function nextStep({ corners, unplaced }) {
  if (corners.length) return { step: "quarters", corner: corners[0] };
  return unplaced.length ? { step: "robots", robot: unplaced[0] } : { step: "target", corner: 0, robot: 0 };
}

// A robot that the new board or count has moved must be placed again.
async function deal(request, corners) {
  const { puzzle: before, unplaced: waiting } = state.table;
  const dealt = await ask("deal", { puzzle: before, ...request });
  const names = Object.keys(dealt.puzzle.robots);
  const hasMoved = (name) => String(dealt.puzzle.robots[name]) !== String(before.robots[name]);
  const unplaced = [...names.keys()].filter((n) => waiting.includes(n) || hasMoved(names[n]));
  await update({ ...dealt, corners, unplaced, robot: 0, ...nextStep({ corners, unplaced }) });
}

// Each card is in the box once. A corner that loses its card has to be entered again.
async function pickQuarter(quarter) {
  const { corner, corners, quarters } = state.table;
  const from = quarters.findIndex((name, n) => name[0] === quarter[0] && n !== corner);
  const isTaken = from >= 0 && !corners.includes(from);
  await deal({ quarter, corner }, [...(isTaken ? [from] : []), ...corners.filter((n) => n !== corner)]);
  const text = say("{corner} had that card. Pick its quarter again.", { corner: cornerNames()[from] });
  if (isTaken) notify(text, "bad", [say("Undo"), undo]);
}

// A tap on a robot chooses it. One that is not placed yet cannot be seen, and makes way.
async function placeRobot(cell) {
  const { puzzle, robot, corners, unplaced: waiting } = state.table;
  const there = robotOn(cell);
  if (there >= 0 && there !== robot && !waiting.includes(there)) return choose({ robot: there });
  const cells = [state.view.robots[robot].cells[0], cell];
  const unplaced = waiting.filter((number) => number !== robot);
  const moved = await ask("edit", { puzzle, tool: "move", cells });
  await update({ ...moved, unplaced, ...nextStep({ corners: [], unplaced }), corners });
}

async function pickTarget(cell) {
  const { round, corners, unplaced } = state.table;
  if (corners.length || unplaced.length) {
    await choose(nextStep(state.table));
    return notify(say("Enter the rest of the board first."), "bad");
  }
  const isTarget = state.view.targets.some((target) => String(target.cell) === String(cell));
  if (!isTarget && robotOn(cell) >= 0) return choose({ step: "robots", robot: robotOn(cell) });
  const { puzzle } = await ask("edit", { puzzle: state.table.puzzle, tool: "target", cells: [cell] });
  await open({ ...puzzle, id: say("Round {n}", { n: round }) }, { round });
}

onTap("table", ({ cell }) =>
  inTurn(() => {
    if (state.tab !== "table") return;
    if (state.table.step === "robots") return placeRobot(cell);
    if (state.table.step === "target") return pickTarget(cell);
    const half = String(cell.map((at) => Math.floor(at / HALF)));
    return choose({ corner: CORNERS.findIndex((corner) => String(corner) === half) });
  }),
);
for (const button of $("steps").querySelectorAll("[value]"))
  button.onclick = () => inTurn(() => choose({ step: button.value }));
$("deal-robots").onchange = ({ target: { value } }) =>
  inTurn(() => deal({ robots: Number(value) }, state.table.corners));
$("undo-table").onclick = undo;
$("new-game").onclick = () => inTurn(async () => update({ ...NEW_GAME, ...(await ask("deal")) }));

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
  if (state.tab !== "table") return;
  const { step, corner, robot, corners, unplaced } = state.table;
  const { robots } = state.view;
  const places = cornerNames();
  const prompts = {
    quarters: say("{corner}: pick the quarter that lies there.", { corner: places[corner] }),
    robots: say("Pick the cell on which {robot} stands.", { robot: nameOf(robots[robot].name) }),
    target: say("Pick the target on the board. If a robot stands elsewhere, move it first."),
  };
  setText("aim", prompts[step]);
  document.body.dataset.step = step;
  for (const button of $("steps").querySelectorAll("[value]")) button.ariaPressed = button.value === step;
  $("quarters").hidden = step !== "quarters";
  $("placing").hidden = step === "quarters";
  setValue($("deal-robots"), robots.length);
  refill($("quarters"), pictures.quarters.map(quarterButton));
  $("undo-table").ariaDisabled = !past.length;
  robots.forEach((_, number) => robotShape(number)?.classList.toggle("unplaced", unplaced.includes(number)));
  const pick = (number) => () => inTurn(() => choose({ robot: number, step: "robots" }));
  const isChosen = (number) => step === "robots" && number === robot;
  refill($("table-robots"), robots.map((each, n) => discButton(each, isChosen(n), pick(n))));
  const square = (number, name) => {
    const [y, x] = CORNERS[number].map((half) => half * HALF * UNIT);
    return svg("rect", { class: name, x, y, width: HALF * UNIT, height: HALF * UNIT });
  };
  const [cx, cy] = middleOf(robots[robot].cells);
  const marks = {
    quarters: square(corner, "corner"),
    robots: unplaced.includes(robot) ? "" : svg("circle", { class: "corner", cx, cy, r: 62 }),
  };
  overlay(...corners.map((number) => square(number, "unentered")), marks[step] ?? "");
}

watch(() => {
  if (state.tab !== "table") return;
  if (pictures.theme !== state.theme) inTurn(loadPictures);
  draw();
});
