// The server's picture of the board, with what the page adds on top of it.
import { $, svg } from "./dom.js";
import { state, watch } from "./session.js";

export const UNIT = 100; // of the picture's lengths, to a cell
const SMALLEST_CELL = 15; // pixels; a larger board scrolls

let shown = null;

watch(() => {
  if (shown === state.view.svg) return;
  shown = state.view.svg;
  const picture = new DOMParser().parseFromString(shown, "image/svg+xml").documentElement;
  picture.append(svg("g", { id: "overlay" }));
  picture.ariaHidden = true;
  const { rows, cols } = state.puzzle;
  const isLarge = Math.max(rows, cols) > 40;
  if (isLarge) picture.style.minWidth = `${cols * SMALLEST_CELL}px`;
  $("board").classList.toggle("large", isLarge);
  $("board").replaceChildren(picture);
});

export const overlay = (...elements) => $("overlay").replaceChildren(...elements);
export const cellsOf = (place) => (Array.isArray(place[0]) ? place : [place]);
export const sameCell = (a, b) => a[0] === b[0] && a[1] === b[1];
export const robotShape = (number) => $("board").querySelector(`.robot-${number}`);

// The middle of one cell or of several, as [across, down] in the picture's lengths.
export function middleOf(place) {
  const cells = cellsOf(place);
  return [1, 0].map(
    (axis) => (cells.reduce((sum, cell) => sum + cell[axis], 0) / cells.length + 0.5) * UNIT,
  );
}

// Where a pointer is: its cell, and the side of it that is nearest.
export function spotOf(event) {
  const toPicture = $("board").firstChild.getScreenCTM().inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture);
  const [row, col] = [y / UNIT, x / UNIT];
  if (row < 0 || col < 0 || row >= state.puzzle.rows || col >= state.puzzle.cols) return null;
  const gaps = [row % 1, 1 - (row % 1), col % 1, 1 - (col % 1)];
  return { cell: [Math.floor(row), Math.floor(col)], side: gaps.indexOf(Math.min(...gaps)) };
}

// The picture already has the robot where the move ends, so this plays the way there.
export function animate(move) {
  const shape = robotShape(state.view.robots.findIndex((robot) => robot.name === move.robot));
  if ($("board").classList.contains("large"))
    shape.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [turn, about] = move.move.split("@");
  const end = middleOf(move.to);
  const points = [move.from, ...(move.via ?? []), move.to].map(middleOf);
  const gone = [0];
  points
    .slice(1)
    .forEach(([x, y], i) => gone.push(gone[i] + Math.hypot(x - points[i][0], y - points[i][1])));
  let frames = points.map(([x, y], i) => ({
    transform: `translate(${x - end[0]}px, ${y - end[1]}px)`,
    offset: gone[i] / gone.at(-1),
  }));
  if (about) {
    const [x, y] = middleOf(about.split(",").map(Number));
    const turned = (degrees) =>
      `translate(${x}px, ${y}px) rotate(${degrees}deg) translate(${-x}px, ${-y}px)`;
    frames = [{ transform: turned(turn === "cw" ? -90 : 90) }, { transform: turned(0) }];
  }
  const duration = 130 + 75 * Math.sqrt(gone.at(-1) / UNIT);
  shape.animate(frames, { duration, easing: "ease-out" });
  $("overlay").animate(
    [{ opacity: 0 }, { opacity: 0, offset: 0.7 }, { opacity: 1 }],
    duration * 1.4,
  );
}
