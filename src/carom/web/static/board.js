// The server's picture of the board, with what the page adds on top of it.
import { $, svg } from "./dom.js";
import { staged, state, watch } from "./session.js";

export const UNIT = 100; // of the picture's lengths, to a cell
const SMALLEST_CELL = 15; // pixels; a larger board scrolls

let shown = null;

watch(() => {
  if (shown === state.view.svg) return;
  shown = state.view.svg;
  const picture = new DOMParser().parseFromString(shown, "image/svg+xml").documentElement;
  picture.append(svg("g", { id: "overlay" }));
  picture.ariaHidden = true;
  const { rows, cols } = staged();
  const isLarge = Math.max(rows, cols) > 40;
  if (isLarge) picture.style.minWidth = `${cols * SMALLEST_CELL}px`;
  $("board").classList.toggle("large", isLarge);
  $("board").replaceChildren(picture);
});

export const overlay = (...elements) => $("overlay").replaceChildren(...elements);
export const cellsOf = (place) => (Array.isArray(place[0]) ? place : [place]);
export const sameCell = (a, b) => a[0] === b[0] && a[1] === b[1];
export const robotShape = (number) => $("board").querySelector(`.robot-${number}`);

export const robotOn = (cell) =>
  state.view.robots.findIndex(({ cells }) => cells.some((own) => sameCell(own, cell)));

// A click on the board, in one tab. A touch that scrolls the page makes none.
export function onTap(tab, act) {
  $("board").addEventListener("click", (event) => {
    const spot = state.tab === tab && state.view && spotOf(event);
    if (spot) act(spot, event);
  });
}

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
  if (row < 0 || col < 0 || row >= staged().rows || col >= staged().cols) return null;
  const gaps = [row % 1, 1 - (row % 1), col % 1, 1 - (col % 1)];
  return { at: [row, col], cell: [Math.floor(row), Math.floor(col)], side: gaps.indexOf(Math.min(...gaps)) };
}

const durationOf = (length) => 130 + 75 * Math.sqrt(length / UNIT);

// The picture already has the robots where the move ends, so this plays the way there.
export function animate({ motions, travels }) {
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  let longest = 0;
  state.view.robots.forEach(({ name, color }, number) => {
    const own = motions.filter((motion) => motion.robot === name);
    if (!own.length) return;
    const end = middleOf(own.at(-1).to);
    const shape = robotShape(number) ?? departing(end, color);
    if ($("board").classList.contains("large"))
      shape.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (isStill) return;
    const [frames, length] = framesOf(own, end);
    const duration = durationOf(length);
    if (own.at(-1).kind === "leave") frames.forEach((frame) => (frame.opacity = 1));
    shape.animate(frames, { duration, easing: "ease-out" });
    longest = Math.max(longest, duration);
  });
  travels.forEach((parts, number) => {
    const [frames, length] = framesOf(parts, middleOf(parts.at(-1).to));
    const shown = frames.map((frame) => ({ ...frame, opacity: 1 }));
    const duration = isStill ? 0 : durationOf(length);
    $("board").querySelector(`.tile-${number}`)?.animate(shown, { duration, easing: "ease-out" });
    longest = Math.max(longest, duration);
  });
  $("overlay").animate(
    [{ opacity: 0 }, { opacity: 0, offset: 0.7 }, { opacity: 1 }],
    longest * 1.4,
  );
}

// A robot that has left the board shows only on its way out.
function departing([cx, cy], fill) {
  const disc = svg("circle", { cx, cy, r: 34, fill, opacity: 0 });
  $("overlay").before(disc);
  return disc;
}

function framesOf(motions, end) {
  const { about, quarters, to } = motions.at(-1);
  if (about) {
    const [x, y] = middleOf(about);
    const turned = (degrees) =>
      `translate(${x}px, ${y}px) rotate(${degrees}deg) translate(${-x}px, ${-y}px)`;
    return [[{ transform: turned(-90 * quarters) }, { transform: turned(0) }], UNIT];
  }
  const corners = motions.flatMap((motion) => [motion.from, ...(motion.via ?? [])]);
  const points = [...corners, to].map(middleOf);
  const gone = [0];
  points
    .slice(1)
    .forEach(([x, y], i) => gone.push(gone[i] + Math.hypot(x - points[i][0], y - points[i][1])));
  const frames = points.map(([x, y], i) => ({
    transform: `translate(${x - end[0]}px, ${y - end[1]}px)`,
    offset: gone[i] / (gone.at(-1) || 1),
  }));
  return [frames, gone.at(-1)];
}
