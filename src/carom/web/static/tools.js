// The editor's tools, with their icons and their help.
import { say } from "./words.js";

const ICONS = {
  move: "M12 2v20M2 12h20M9 5l3-3 3 3M9 19l3 3 3-3M5 9l-3 3 3 3M19 9l3 3-3 3",
  robot: "M12 3a9 9 0 1 0 .01 0M10 16V8h2.5a2.2 2.2 0 0 1 0 4.4H10m2.5 0 2.5 3.6",
  goal: "M12 3l2.6 6 6.4.5-4.9 4.2 1.5 6.3-5.6-3.4-5.6 3.4 1.5-6.3L3 9.5 9.4 9z",
  another_goal: "M9 8l2 4.4 4.7.4-3.6 3 1.1 4.7L9 18l-4.2 2.5 1.1-4.7-3.6-3 4.7-.4zM18 2v8M14 6h8",
  erase: "M5 5l14 14M19 5L5 19",
};

export const paints = (tile) => tile && tile.span === 1 && (tile.on_edge || !tile.cycles);

function helpFor(tile) {
  if (tile.on_edge) return say("Pick the side of a cell, or drag along a line.");
  if (tile.span > 1) return say("Pick each of its cells in turn. Pick one again to take it away.");
  if (!tile.cycles) return say("Pick a cell or drag to add it, and again to take it away.");
  const again = say("Pick it again for its next form.");
  return tile.colored ? `${again} ${say("It belongs to the robot of its colour.")}` : again;
}

// Only the first nine have a key, so the tools of every rule set come after five tiles at most.
export function toolsOf({ rules, robots, icons }) {
  const own = (name, label, help) => ({ name, label, help, path: ICONS[name] });
  const more = rules.most_goals > 1 && robots.length > 1;
  const tiles = rules.tiles.map((tile) => ({
    ...tile,
    label: say(tile.label),
    help: `${say(tile.help)} ${helpFor(tile)}`.trim(),
    icon: icons[tile.name],
  }));
  return [
    own("move", say("Move"), say("Drag a robot or a goal, or pick it and then its new cell.")),
    ...tiles.slice(0, 5),
    own(
      "robot",
      say("Robot"),
      say("Pick a cell to place the robot. Pick the robot to remove it, or to turn a long one."),
    ),
    own("goal", say("Goal"), say("Pick the cell of the one goal, or a printed target.")),
    own("erase", say("Erase"), say("Pick a cell to take away what is on it.")),
    ...tiles.slice(5),
    ...(more ? [own("another_goal", say("Extra goal"), say("All goals must be met at once."))] : []),
  ];
}
