// The editor: its tools, under the pointer or the keyboard.
import { ask } from "./api.js";
import { cellsOf, overlay, robotShape, sameCell, spotOf, UNIT } from "./board.js";
import { $, html, isTyping, refill, setText, svg } from "./dom.js";
import { optionField } from "./options.js";
import { catalogue, changed, inTurn, setPuzzle, state, watch } from "./session.js";
import { cellOf, nameOf, say } from "./words.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// The rule set's tiles stand between the tools that every rule set has.
const tools = () => [
  {
    name: "move",
    icon: "✥",
    label: say("Move"),
    help: say("Drag a robot or a goal, or tap it and then its new cell."),
  },
  ...state.view.rules.tiles.map((tile) => ({
    ...tile,
    label: say(tile.label),
    help: helpFor(tile),
  })),
  {
    name: "robot",
    icon: "Ⓡ",
    label: say("Robot"),
    help: say(
      "Click a cell to place the robot. Click the robot to remove it, or to turn a long one.",
    ),
  },
  {
    name: "goal",
    icon: "★",
    label: say("Goal"),
    help: say("Click a cell for that robot's goal, or click a printed target."),
  },
  {
    name: "erase",
    icon: "⌫",
    label: say("Erase"),
    help: say("Click a cell to take away what is on it."),
  },
];
const tileInUse = () => state.view.rules.tiles.find(({ name }) => name === tool);
const paints = (tile) => tile && tile.span === 1 && !tile.cycles && !tile.on_edge;

function helpFor(tile) {
  if (tile.on_edge) return say("Click near the side of a cell.");
  if (tile.span > 1)
    return say("Click each of its cells in turn. Click one again to take it away.");
  if (!tile.cycles) return say("Click or drag to add it, and again to take it away.");
  const again = say("Click again for its next form.");
  return tile.colored ? `${again} ${say("It belongs to the robot of its colour.")}` : again;
}

let tool = "blocks";
let color = "red";
let cursor = [0, 0];
let held = null; // the cell of a robot or goal that is being moved
let stroke = null; // a drag that paints, and is undone as one
let picked = []; // the first cells of a tile that has several

export function pickTool(name) {
  [tool, held, picked] = [name, null, []];
  changed();
}

// `request` describes the change when its turn comes. The server makes it, or refuses.
function edit(request, gesture = {}) {
  return inTurn(async () => {
    try {
      const { puzzle } = await ask("edit", { puzzle: state.puzzle, ...request() });
      if (JSON.stringify(puzzle) === JSON.stringify(state.puzzle)) return;
      await setPuzzle(puzzle, { undoable: !gesture.hasBegun });
      gesture.hasBegun = true;
    } finally {
      drawn = null; // a refused change leaves the fields as they were
      changed();
    }
  });
}

const has = (kind, cell) =>
  (state.puzzle[kind] ?? []).some((item) =>
    cellsOf(item.cell ?? item).some((own) => sameCell(own, cell)),
  );
const robotOn = (cell) =>
  state.view.robots.findIndex(({ cells }) => cells.some((own) => sameCell(own, cell)));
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
    adds: (gesture.adds ??= !has(name, cell)),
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
  const robot = state.view.robots[robotOn(cell)];
  const tiles = state.view.rules.tiles.filter(({ name, on_edge }) => !on_edge && has(name, cell));
  const things = [robot && nameOf(robot.name), ...tiles.map(({ label }) => say(label))];
  const words = [cellOf(cell), ...things, has("goals", cell) && say("Goal")];
  setText("spoken", words.filter(Boolean).join(", "));
}

const board = $("board");
let dragged = null;

board.addEventListener("pointerdown", (event) => {
  const spot = state.tab === "edit" && !event.button && spotOf(event);
  if (!spot) return;
  board.setPointerCapture(event.pointerId);
  cursor = spot.cell;
  if (hasPiece(spot.cell) && !held && !tileInUse()?.on_edge)
    dragged = { ...spot, x: event.clientX, y: event.clientY };
  else if (held) drop(spot.cell);
  else apply(spot, (stroke = { seen: new Set([String(spot.cell)]) }));
});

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
  if (!spot || stroke.seen.has(String(spot.cell)) || hasPiece(spot.cell)) return;
  stroke.seen.add(String(spot.cell));
  apply(spot, stroke);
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
    edit(() => ({ tool: edge.name, cells: [cell], side: Object.keys(ARROWS).indexOf(event.key) }));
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
  if (state.tab !== "edit" || isTyping(event)) return;
  if (event.ctrlKey || event.metaKey) {
    if (event.code !== "KeyZ" && event.code !== "KeyY") return;
    event.preventDefault();
    $(event.shiftKey || event.code === "KeyY" ? "redo-edit" : "undo-edit").click();
  } else if (/^Digit[1-9]$/.test(event.code)) $("tools").children[event.code.at(-1) - 1]?.click();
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

function toolButton({ name, icon, label }) {
  const button = html(
    "button",
    { onclick: () => pickTool(name), ariaPressed: tool === name },
    label,
  );
  button.dataset.icon = icon;
  return button;
}

function blankButton({ name, title }) {
  const begin = async () => setPuzzle((await ask("blank", { rules: name })).puzzle);
  return html("button", { onclick: () => inTurn(begin) }, say(title));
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
  const own = Object.fromEntries(view.robots.map((robot) => [robot.name, robot.color]));
  const choices = tool === "goal" ? { ...own, any: "var(--ink)" } : { ...view.colors, ...own };
  if (!Object.hasOwn(choices, color)) color = view.robots[0].name;
  if (!tools().some(({ name }) => name === tool)) tool = tools()[1].name;
  drawCursor();
  for (const side of ["rows", "cols"])
    if (document.activeElement !== $(side)) $(side).value = puzzle[side];
  $("undo-edit").ariaDisabled = !state.past.length;
  $("redo-edit").ariaDisabled = !state.future.length;
  const settings = view.rules.options.map(({ name }) => puzzle[name]);
  const inputs = JSON.stringify([tool, color, choices, view.rules.name, settings, say("Tool")]);
  if (drawn === inputs) return;
  drawn = inputs;
  refill($("tools"), tools().map(toolButton));
  const isPiece = ["robot", "goal"].includes(tool) && view.rules.most_robots > 1;
  $("colors").hidden = !isPiece && !tileInUse()?.colored;
  refill($("colors"), Object.entries(choices).map(colorButton));
  setText("tool-help", tools().find(({ name }) => name === tool).help);
  const setOption = (name, value) => edit(() => ({ options: { [name]: value } }));
  refill(
    $("options"),
    view.rules.options.map((option, i) => optionField(option, settings[i], setOption)),
  );
  refill($("blanks"), catalogue.rule_sets.map(blankButton));
});
