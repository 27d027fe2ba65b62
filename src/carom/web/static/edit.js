// The editor: its tools, under the pointer or the keyboard.
import { ask } from "./api.js";
import { cellsOf, onTap, overlay, robotOn, robotShape, sameCell, spotOf, UNIT } from "./board.js";
import { $, discButton, html, isTyping, letterOf, picture, setText, svg } from "./dom.js";
import { setValue } from "./fields.js";
import { optionField } from "./options.js";
import { refill } from "./refill.js";
import { catalogue, changed, edited, inTurn, isExample, onNewPuzzle, open, redraft, state, watch } from "./session.js";
import { paints, toolsOf } from "./tools.js";
import { cellOf, nameOf, say, titleOf } from "./words.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const tools = () => toolsOf(state.view);
const tileOf = (wanted) => state.view.rules.tiles.find(({ name }) => name === wanted);
const tileInUse = () => tileOf(tool);

let tool = "blocks";
let color = "red";
let cursor = [0, 0];
let held = null; // the cell of a robot or goal that is being moved
let stroke = null; // a drag that paints, and is undone as one
let picked = []; // the first cells of a tile that has several

let entry = null;
onNewPuzzle(() => {
  if (entry !== state.entry || picked.some(([row, col]) => row >= state.puzzle.rows || col >= state.puzzle.cols))
    [entry, held, picked] = [state.entry, null, []];
  changed();
});

function pickTool(name) {
  [tool, held, picked] = [name, null, []];
  changed();
}

// `request` describes the change when its turn comes. The server makes it, or refuses.
function edit(request, gesture = {}) {
  return inTurn(async () => {
    const { puzzle } = await ask("edit", { puzzle: state.puzzle, ...request() });
    if (JSON.stringify(puzzle) === JSON.stringify(state.puzzle)) return;
    await edited(puzzle, !gesture.hasBegun);
    gesture.hasBegun = true;
  });
}

const has = (kind, cell) =>
  (state.puzzle[kind] ?? []).some((item) =>
    cellsOf(item.cell ?? item).some((own) => sameCell(own, cell)),
  );
// An edge is listed as the right or the lower side of a cell.
const isClosed = (kind, [row, col], side) =>
  (state.puzzle[kind] ?? []).some(
    (edge) => String(edge) === String([row - (side === 0), col - (side === 2), side < 2 ? "down" : "right"]),
  );
const hasPiece = (cell) => robotOn(cell) >= 0 || has("goals", cell);

function apply({ cell, side }, gesture = {}) {
  const [name, owner, span] = [tool, color, tileInUse()?.span ?? 1];
  if (name === "move") return;
  let cells = [...picked.filter((own) => !sameCell(own, cell)), cell];
  if (span > 1 && has(name, cell)) cells = Array(span).fill(cell);
  picked = cells.length < span ? cells : [];
  if (picked.length) return void changed();
  const request = () => ({
    tool: name,
    cells,
    side,
    color: owner,
    adds: (gesture.adds ??= tileOf(name)?.on_edge ? !isClosed(name, cell, side) : !has(name, cell)),
  });
  edit(request, gesture).then(() => readOut(cell));
}

function drop(cell) {
  const cells = [held, cell];
  [held, picked] = [null, []];
  if (cell) edit(() => ({ tool: "move", cells })).then(() => readOut(cell));
  changed();
}

function travel(from, to) {
  inTurn(() => {
    const [then, { puzzle, attempt }] = [state[from].at(-1), state];
    const stacks = { [from]: state[from].slice(0, -1), [to]: [...state[to], { puzzle, attempt }] };
    return then && redraft(then.puzzle, { attempt: then.attempt, ...stacks }, true);
  });
}

function readOut(cell) {
  const robot = state.view.robots[robotOn(cell)];
  const tiles = state.view.rules.tiles.filter(({ name, on_edge }) => !on_edge && has(name, cell));
  const things = [robot && nameOf(robot.name), ...tiles.map(({ label }) => say(label))];
  const words = [cellOf(cell), ...things, has("goals", cell) && say("Goal")];
  setText("spoken", words.filter(Boolean).join(", "));
}

const board = $("board");
let dragged = null;

// A finger scrolls the page, and only a tap edits, unless it has been told to draw.
const isScrolling = (event) => event.pointerType === "touch" && tool !== "move" && !$("draws").checked;
let tapped = null;

board.addEventListener("pointerdown", (event) => {
  const spot = state.tab === "edit" && !event.button && spotOf(event);
  tapped = spot && isScrolling(event) ? spot : null;
  if (!spot || tapped) return;
  board.setPointerCapture(event.pointerId);
  cursor = spot.cell;
  if (hasPiece(spot.cell) && !held && !tileInUse()?.on_edge)
    dragged = { ...spot, x: event.clientX, y: event.clientY };
  else if (held) drop(spot.cell);
  else apply(spot, (stroke = { first: spot, last: spot.at, seen: new Set([String(spot.cell)]) }));
});
onTap("edit", () => tapped && apply(tapped));

// Every cell on the way, however fast the pointer went. A wall keeps to the line it began on.
function paintTo([row, col]) {
  const { first, last, seen } = stroke;
  const steps = Math.ceil(4 * Math.hypot(row - last[0], col - last[1]));
  for (let i = 1; i <= steps; i++) {
    const cell = [row, col].map((to, axis) => Math.floor(last[axis] + ((to - last[axis]) * i) / steps));
    const axis = first.side >> 1;
    if (tileInUse().on_edge) cell[axis] = first.cell[axis];
    else if (hasPiece(cell)) continue;
    if (!seen.has(String(cell))) apply({ cell, side: first.side }, stroke);
    seen.add(String(cell));
  }
  stroke.last = [row, col];
}

board.addEventListener("pointermove", (event) => {
  if (dragged) {
    const number = robotOn(dragged.cell);
    const scale = board.firstChild.getScreenCTM().a;
    const shift = [event.clientX - dragged.x, event.clientY - dragged.y].map(
      (pixels) => pixels / scale,
    );
    robotShape(number)?.setAttribute("transform", `translate(${shift})`);
    [held, cursor] = [dragged.cell, spotOf(event)?.cell ?? cursor];
    drawCursor();
  }
  const spot = stroke && paints(tileInUse()) && spotOf(event);
  if (spot) paintTo(spot.at);
});

for (const ending of ["pointerup", "pointercancel"]) {
  board.addEventListener(ending, (event) => {
    const [began, spot] = [dragged, ending === "pointerup" && state.view && spotOf(event)];
    dragged = stroke = null;
    if (!began) return;
    state.view.robots.forEach((_, number) => robotShape(number)?.removeAttribute("transform"));
    held = began.cell;
    if (!spot || !sameCell(spot.cell, began.cell)) return drop(spot?.cell);
    if (tool === "move") return changed(); // a tap picks it up, and the next one puts it down
    held = null;
    apply(spot);
  });
}

board.addEventListener("keydown", (event) => {
  if (state.tab !== "edit") return;
  const [vector, cell] = [ARROWS[event.key], cursor];
  const edge = state.view.rules.tiles.find(({ on_edge }) => on_edge);
  if (vector && event.shiftKey && edge)
    edit(() => {
      const side = Object.keys(ARROWS).indexOf(event.key);
      return { tool: edge.name, cells: [cell], side, adds: !isClosed(edge.name, cell, side) };
    });
  else if (vector) {
    cursor = cursor.map((at, axis) => Math.max(0, at + vector[axis]));
    drawCursor().scrollIntoView({ block: "nearest", inline: "nearest" });
    readOut(cursor);
  } else if (event.key === "Escape") drop(null);
  else if (event.key === "Delete" || event.key === "Backspace")
    edit(() => ({ tool: "erase", cells: [cell] }));
  else if (event.key !== "Enter" && event.key !== " ") return;
  else if (held) drop(cell);
  else if (tool === "move" && hasPiece(cell)) {
    held = cell;
    setText("spoken", say("Picked up. Press Enter on its new cell."));
  } else apply({ cell, side: 3 });
  drawCursor();
  event.preventDefault();
});

addEventListener("keydown", (event) => {
  if (state.tab !== "edit" || event.target === $("title")) return;
  if (event.ctrlKey || event.metaKey) {
    const letter = letterOf(event);
    if (letter !== "z" && letter !== "y") return;
    event.preventDefault();
    $(event.shiftKey || letter === "y" ? "redo-edit" : "undo-edit").click();
  } else if (/^Digit[1-9]$/.test(event.code) && !isTyping(event))
    $("tools").children[event.code.at(-1) - 1]?.click();
});

$("draws").onchange = changed;
// A name is kept as it is typed, and undone as one change. An empty one waits for the rest.
let hasBegunName = false;
$("title").onfocus = () => (hasBegunName = false);
$("title").oninput = ({ target: { value } }) =>
  inTurn(async () => {
    if (!value.trim() || value !== $("title").value) return;
    await edited({ ...state.puzzle, id: value.trim() }, !hasBegunName, state.attempt);
    hasBegunName = true;
  });
$("undo-edit").onclick = () => travel("past", "future");
$("redo-edit").onclick = () => travel("future", "past");
for (const side of ["rows", "cols"]) {
  $(side).onchange = ({ target }) => {
    const number = target.valueAsNumber;
    if (!target.reportValidity() || !number) return;
    edit(() => ({ [side]: number }));
  };
}

function drawCursor() {
  cursor = [Math.min(cursor[0], state.puzzle.rows - 1), Math.min(cursor[1], state.puzzle.cols - 1)];
  const frames = [cursor, ...picked].map(([row, col], i) => {
    const place = { x: col * UNIT, y: row * UNIT, width: UNIT, height: UNIT, rx: 12 };
    return svg("rect", { class: held || i ? "cursor held" : "cursor", ...place });
  });
  overlay(...frames);
  return frames[0];
}

function toolButton({ name, icon, path, label }) {
  const image = icon
    ? html("img", { src: picture(icon), alt: "" })
    : svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: path }));
  return html("button", { onclick: () => pickTool(name), ariaPressed: tool === name }, image, label);
}

function blankButton({ name, title }) {
  const begin = async () => open((await ask("blank", { rules: name })).puzzle, {}, "edit");
  return html("button", { onclick: () => inTurn(begin) }, say(title));
}

const colorButton = (choice) =>
  discButton(choice, color === choice.name, () => ((color = choice.name), changed()));

watch(() => {
  if (state.tab !== "edit") return;
  const { puzzle, view } = state;
  const isGoal = tool.endsWith("goal");
  const any = { name: "any", color: "var(--ink)", letter: "★", ink: "var(--paper)" };
  const choices = [...view.robots.map(({ cells, ...look }) => look), ...(isGoal ? [any] : view.others)];
  if (!choices.some(({ name }) => name === color)) color = view.robots[0].name;
  board.classList.toggle("draws", tool === "move" || $("draws").checked);
  setValue($("title"), puzzle.id === undefined ? "" : titleOf(puzzle, !isExample(state)));
  if (!tools().some(({ name }) => name === tool)) tool = tools()[1].name;
  drawCursor();
  for (const side of ["rows", "cols"]) setValue($(side), puzzle[side]);
  $("undo-edit").ariaDisabled = !state.past.length;
  $("redo-edit").ariaDisabled = !state.future.length;
  refill($("tools"), tools().map(toolButton));
  const isPiece = (isGoal || tool === "robot") && view.rules.most_robots > 1;
  $("colors").hidden = !isPiece && !tileInUse()?.colored;
  refill($("colors"), choices.map(colorButton));
  setText("tool-help", tools().find(({ name }) => name === tool).help);
  const setOption = (name, value) => edit(() => ({ options: { [name]: value } }));
  refill($("options"), view.rules.options.map((option) => optionField(option, puzzle[option.name], setOption)));
  refill($("blanks"), catalogue.rule_sets.map(blankButton));
});
