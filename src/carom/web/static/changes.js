// Changes to a puzzle in its JSON form. The server decides whether the outcome is a puzzle.
import { cellsOf, sameCell } from "./board.js";

export const GROUND = ["blocks", "floor", "holes"];
const SLANTS = ["/", "\\"];

export const has = (puzzle, kind, cell) =>
  (puzzle[kind] ?? []).some((item) => sameCell(item.cell ?? item, cell));
export const robotOn = (puzzle, cell) =>
  Object.keys(puzzle.robots).find((name) =>
    cellsOf(puzzle.robots[name]).some((own) => sameCell(own, cell)),
  );

function remove(puzzle, kind, cell) {
  if (puzzle[kind])
    puzzle[kind] = puzzle[kind].filter((item) => !sameCell(item.cell ?? item, cell));
}

export function setGround(puzzle, kind, cell) {
  for (const other of [...GROUND, "barriers"]) remove(puzzle, other, cell);
  if (kind) (puzzle[kind] ??= []).push(cell);
}

// A wall belongs to the cell above it or left of it. Sides are up, down, left and right.
function wallAt([row, col], side) {
  return [row - (side === 0), col - (side === 2), side < 2 ? "down" : "right"];
}

export function toggleWall(puzzle, cell, side) {
  const [wall, walls] = [wallAt(cell, side), puzzle.walls ?? []];
  const others = walls.filter((other) => String(other) !== String(wall));
  if (wall[0] >= 0 && wall[1] >= 0)
    puzzle.walls = others.length < walls.length ? others : [...walls, wall];
}

export function cycleBarrier(puzzle, cell, color) {
  const before = puzzle.barriers?.find((barrier) => sameCell(barrier.cell, cell));
  const slant = before?.color === color ? SLANTS[SLANTS.indexOf(before.slant) + 1] : SLANTS[0];
  setGround(puzzle, null, cell);
  if (slant) (puzzle.barriers ??= []).push({ cell, slant, color });
}

export function placeRobot(puzzle, cell, name) {
  if (puzzle.rules !== "pivot") {
    if (robotOn(puzzle, cell) === name) erase(puzzle, cell);
    else puzzle.robots[name] = cell;
    return;
  }
  const [[own, [first, second]]] = Object.entries(puzzle.robots);
  const isUpright = (first[0] !== second[0]) !== Boolean(robotOn(puzzle, cell));
  puzzle.robots[own] = [cell, [cell[0] + isUpright, cell[1] + !isUpright]];
}

// A robot has one goal, which moves. A printed target takes the place of every goal.
export function placeGoal(puzzle, cell, robot, targets) {
  const printed = targets.find((target) => sameCell(target.cell, cell));
  const names = Object.keys(puzzle.robots);
  if (printed && [...names, "any"].includes(printed.color))
    puzzle.goals = [{ cell, robot: printed.color }];
  else if (names.length === 1) puzzle.goals = [{ cell, robot: names[0] }];
  else
    puzzle.goals = [
      ...puzzle.goals.filter((g) => g.robot !== robot && !sameCell(g.cell, cell)),
      { cell, robot },
    ];
}

export function drag(puzzle, from, to, targets) {
  const name = robotOn(puzzle, from);
  if (name) {
    const moved = cellsOf(puzzle.robots[name]).map(([row, col]) => [
      row + to[0] - from[0],
      col + to[1] - from[1],
    ]);
    puzzle.robots[name] = moved.length > 1 ? moved : moved[0];
    return;
  }
  const goal = puzzle.goals.find((candidate) => sameCell(candidate.cell, from));
  if (goal && puzzle.goals.length === 1)
    placeGoal(Object.assign(puzzle, { goals: [] }), to, goal.robot, targets);
  else if (goal) goal.cell = to;
}

// Takes away the topmost thing on a cell.
export function erase(puzzle, cell) {
  const name = robotOn(puzzle, cell);
  if (name) {
    delete puzzle.robots[name];
    const kept = puzzle.goals.filter((goal) => goal.robot !== name);
    puzzle.goals = kept.length ? kept : [{ ...puzzle.goals[0], robot: "any" }];
  } else if (has(puzzle, "goals", cell)) remove(puzzle, "goals", cell);
  else if ([...GROUND, "barriers"].some((kind) => has(puzzle, kind, cell)))
    setGround(puzzle, null, cell);
  else if (puzzle.walls) {
    const around = [0, 1, 2, 3].map((side) => String(wallAt(cell, side)));
    puzzle.walls = puzzle.walls.filter((wall) => !around.includes(String(wall)));
  }
}

// What falls off a smaller board is dropped, but robots and goals are pushed onto it.
export function resize(puzzle, rows, cols) {
  Object.assign(puzzle, { rows, cols });
  const fits = ([row, col]) => row < rows && col < cols;
  for (const kind of [...GROUND, "walls", "barriers"]) {
    if (puzzle[kind]) puzzle[kind] = puzzle[kind].filter((item) => fits(item.cell ?? item));
  }
  const pushed = (cells) => {
    const [down, right] = [rows, cols].map((side, axis) =>
      Math.min(0, ...cells.map((cell) => side - 1 - cell[axis])),
    );
    const moved = cells.map(([row, col]) => [row + down, col + right]);
    if (down || right) moved.forEach((cell) => setGround(puzzle, null, cell));
    return moved.length > 1 ? moved : moved[0];
  };
  for (const [name, place] of Object.entries(puzzle.robots))
    puzzle.robots[name] = pushed(cellsOf(place));
  for (const goal of puzzle.goals) goal.cell = pushed([goal.cell]);
}

export function blank(rules) {
  const red =
    rules === "pivot"
      ? [
          [0, 0],
          [0, 1],
        ]
      : [0, 0];
  return { rules, rows: 8, cols: 8, robots: { red }, goals: [{ cell: [7, 7], robot: "red" }] };
}
