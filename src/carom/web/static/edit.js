// The editor: its tools, under the pointer or the keyboard.
import { overlay, robotShape, sameCell, spotOf, UNIT } from "./board.js";
import * as changes from "./changes.js";
import { $, html, isTyping, refill, setText, svg } from "./dom.js";
import { changed, inTurn, setPuzzle, state, watch } from "./session.js";
import { nameOf, say } from "./words.js";

const TOOLS = {
  move: "✥",
  blocks: "■",
  wall: "┃",
  floor: "▒",
  holes: "●",
  barrier: "╱",
  robot: "Ⓡ",
  goal: "★",
  erase: "⌫",
};
const PIVOT_TOOLS = ["move", "blocks", "robot", "goal", "erase"];
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

let tool = "blocks";
let color = "red";
let cursor = [0, 0];
let held = null; // the cell of a robot or goal that is being moved
let stroke = null; // a drag that paints, and is undone as one

export function pickTool(name) {
  [tool, held] = [name, null];
  changed();
}

function edit(change, gesture = {}) {
  return inTurn(async () => {
    const puzzle = structuredClone(state.puzzle);
    change(puzzle);
    if (JSON.stringify(puzzle) === JSON.stringify(state.puzzle)) return;
    if (puzzle.id === puzzle.game_id) delete puzzle.id;
    for (const outdated of ["optimal", "game_id", "length"]) delete puzzle[outdated];
    try {
      await setPuzzle(puzzle, { undoable: !gesture.hasBegun });
      gesture.hasBegun = true;
    } finally {
      changed(); // a refused change leaves the fields as they were
    }
  });
}

function apply({ cell, side }, gesture = {}) {
  const [used, name] = [tool, color];
  edit((puzzle) => {
    if (changes.GROUND.includes(used)) {
      gesture.adds ??= !changes.has(puzzle, used, cell);
      if (gesture.adds || changes.has(puzzle, used, cell))
        changes.setGround(puzzle, gesture.adds ? used : null, cell);
    } else if (used === "wall") changes.toggleWall(puzzle, cell, side);
    else if (used === "barrier") changes.cycleBarrier(puzzle, cell, name);
    else if (used === "robot") changes.placeRobot(puzzle, cell, name);
    else if (used === "goal") changes.placeGoal(puzzle, cell, name, state.view.targets);
    else if (used === "erase") changes.erase(puzzle, cell);
  }, gesture).then(() => readOut(cell));
}

const hasPiece = (cell) =>
  Boolean(changes.robotOn(state.puzzle, cell)) || changes.has(state.puzzle, "goals", cell);

function drop(cell) {
  const from = held;
  held = null;
  if (cell)
    edit((puzzle) => changes.drag(puzzle, from, cell, state.view.targets)).then(() =>
      readOut(cell),
    );
  changed();
}

function travel(from, to) {
  inTurn(async () => {
    const [puzzle, now] = [state[from].at(-1), state.puzzle];
    if (!puzzle) return;
    await setPuzzle(puzzle, { undoable: false });
    state[from].pop();
    state[to].push(now);
    changed();
  });
}

function readOut(cell) {
  const robot = changes.robotOn(state.puzzle, cell);
  const things = [...changes.GROUND, "barriers", "goals"].filter((kind) =>
    changes.has(state.puzzle, kind, cell),
  );
  const words = things.map((kind) => say({ barriers: "barrier", goals: "goal" }[kind] ?? kind));
  setText(
    "spoken",
    [say("cell", ...cell), robot && nameOf(robot), ...words].filter(Boolean).join(", "),
  );
}

const board = $("board");
let dragged = null;

board.addEventListener("pointerdown", (event) => {
  const spot = state.tab === "edit" && !event.button && spotOf(event);
  if (!spot) return;
  board.setPointerCapture(event.pointerId);
  cursor = spot.cell;
  if (hasPiece(spot.cell) && !held && tool !== "wall")
    dragged = { ...spot, x: event.clientX, y: event.clientY };
  else if (held) drop(spot.cell);
  else apply(spot, (stroke = { seen: new Set([String(spot.cell)]) }));
});

board.addEventListener("pointermove", (event) => {
  if (dragged) {
    const number = state.view.robots.findIndex(
      ({ name }) => name === changes.robotOn(state.puzzle, dragged.cell),
    );
    const scale = board.firstChild.getScreenCTM().a;
    const shift = [event.clientX - dragged.x, event.clientY - dragged.y].map(
      (pixels) => pixels / scale,
    );
    robotShape(number)?.setAttribute("transform", `translate(${shift})`);
    [held, cursor] = [dragged.cell, spotOf(event)?.cell ?? cursor];
    drawCursor();
  }
  const spot = stroke && changes.GROUND.includes(tool) && spotOf(event);
  if (!spot || stroke.seen.has(String(spot.cell)) || hasPiece(spot.cell)) return;
  stroke.seen.add(String(spot.cell));
  apply(spot, stroke);
});

for (const ending of ["pointerup", "pointercancel"]) {
  board.addEventListener(ending, (event) => {
    const [began, spot] = [dragged, ending === "pointerup" && state.view && spotOf(event)];
    dragged = stroke = null;
    if (!began) return;
    state.view.robots.forEach((_, number) => robotShape(number).removeAttribute("transform"));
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
  if (vector && event.shiftKey)
    edit((puzzle) => changes.toggleWall(puzzle, cell, Object.keys(ARROWS).indexOf(event.key)));
  else if (vector) {
    cursor = cursor.map((at, axis) => Math.max(0, at + vector[axis]));
    drawCursor().scrollIntoView({ block: "nearest", inline: "nearest" });
    readOut(cursor);
  } else if (event.key === "Escape") drop(null);
  else if (event.key === "Delete" || event.key === "Backspace")
    edit((puzzle) => changes.erase(puzzle, cell));
  else if (event.key !== "Enter" && event.key !== " ") return;
  else if (held) drop(cell);
  else if (tool === "move" && hasPiece(cell)) {
    held = cell;
    setText("spoken", say("picked up"));
  } else apply({ cell, side: 3 });
  drawCursor();
  event.preventDefault();
});

addEventListener("keydown", (event) => {
  if (state.tab !== "edit" || isTyping(event)) return;
  if (event.ctrlKey || event.metaKey) {
    if (event.code !== "KeyZ" && event.code !== "KeyY") return;
    event.preventDefault();
    $(event.shiftKey || event.code === "KeyY" ? "redo-edit" : "undo-edit").click();
  } else if (/^Digit[1-9]$/.test(event.code)) $("tools").children[event.code.at(-1) - 1].click();
});

$("undo-edit").onclick = () => travel("past", "future");
$("redo-edit").onclick = () => travel("future", "past");
for (const side of ["rows", "cols"]) {
  $(side).onchange = ({ target }) => {
    const number = target.valueAsNumber;
    if (!target.reportValidity() || !number) return;
    edit((puzzle) =>
      changes.resize(puzzle, ...(side === "rows" ? [number, puzzle.cols] : [puzzle.rows, number])),
    );
  };
}
for (const rule of ["must_turn", "no_rebounds"]) {
  $(rule).onchange = ({ target: { checked } }) => edit((puzzle) => (puzzle[rule] = checked));
}
for (const rules of ["slide", "pivot"]) {
  $(`blank-${rules}`).onclick = () => inTurn(() => setPuzzle(changes.blank(rules)));
}

function drawCursor() {
  cursor = [Math.min(cursor[0], state.puzzle.rows - 1), Math.min(cursor[1], state.puzzle.cols - 1)];
  const place = { x: cursor[1] * UNIT, y: cursor[0] * UNIT, width: UNIT, height: UNIT, rx: 12 };
  const frame = svg("rect", { class: held ? "cursor held" : "cursor", ...place });
  overlay(frame);
  return frame;
}

function toolButton([name, icon]) {
  const disabled = state.puzzle.rules === "pivot" && !PIVOT_TOOLS.includes(name);
  const button = html(
    "button",
    { onclick: () => pickTool(name), ariaPressed: tool === name, disabled },
    say(name),
  );
  button.dataset.icon = icon;
  return button;
}

function colorButton([name, fill]) {
  const onclick = () => ((color = name), changed());
  const letter =
    name === "any"
      ? "★"
      : (state.view.robots.find((robot) => robot.name === name)?.letter ?? name[0].toUpperCase());
  const button = html("button", { className: "disc", onclick, title: nameOf(name) }, letter);
  button.style.background = fill;
  return Object.assign(button, { ariaLabel: nameOf(name), ariaPressed: color === name });
}

let drawn = null;
watch(() => {
  if (state.tab !== "edit") return;
  const { puzzle, view } = state;
  const isPivot = puzzle.rules === "pivot";
  const own = Object.fromEntries(view.robots.map((robot) => [robot.name, robot.color]));
  const choices = tool === "goal" ? { ...own, any: "var(--ink)" } : { ...view.colors, ...own };
  if (!Object.hasOwn(choices, color)) color = view.robots[0].name;
  if (isPivot && !PIVOT_TOOLS.includes(tool)) tool = "blocks";
  drawCursor();
  for (const side of ["rows", "cols"])
    if (document.activeElement !== $(side)) $(side).value = puzzle[side];
  for (const rule of ["must_turn", "no_rebounds"])
    Object.assign($(rule), { checked: Boolean(puzzle[rule]), disabled: isPivot });
  $("undo-edit").ariaDisabled = !state.past.length;
  $("redo-edit").ariaDisabled = !state.future.length;
  const inputs = JSON.stringify([tool, color, choices, isPivot, say("tool")]);
  if (drawn === inputs) return;
  drawn = inputs;
  refill($("tools"), Object.entries(TOOLS).map(toolButton));
  $("colors").hidden = isPivot || !["barrier", "robot", "goal"].includes(tool);
  refill($("colors"), Object.entries(choices).map(colorButton));
  setText("tool-help", say(`${changes.GROUND.includes(tool) ? "ground" : tool} help`));
});
