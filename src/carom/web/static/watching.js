// A breadth-first search of the open puzzle, one position at a time.
import { middleOf, overlay } from "./board.js";
import { $, html, isTyping, setText, svg } from "./dom.js";
import { setValue } from "./fields.js";
import { refill } from "./refill.js";
import { search } from "./searches.js";
import { inTurn, show, state, watch } from "./session.js";
import { countMoves, say } from "./words.js";

const LISTED = 40;
let asked = null; // the puzzle whose search has been asked for

async function load(puzzle) {
  asked = puzzle;
  const found = await search("steps", "steps", { puzzle });
  inTurn(() => state.puzzle === puzzle && show({ watched: { ...found, at: 0, actions: [] } }));
}

function goTo(place) {
  inTurn(() => {
    const { positions, steps, at: now } = state.watched ?? {};
    if (!steps) return;
    const at = Math.max(0, Math.min(place(now), steps.length - 1));
    const actions = [];
    for (let own = positions[at]; own.parent !== null; own = positions[own.parent]) actions.unshift(own.action);
    return show({ watched: { ...state.watched, at, actions } });
  });
}

$("watch-back").onclick = () => goTo((at) => at - 1);
$("watch-on").onclick = () => goTo((at) => at + 1);
$("watch-place").oninput = ({ target: { valueAsNumber } }) => goTo(() => valueAsNumber);
addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && state.tab === "search" && !isTyping(event) && !event.defaultPrevented) goTo((at) => at + by);
});

const cellsText = (cells) => cells.map((cell) => `[${cell}]`).join("") || "–";
const nameOf = ({ robots }) => robots.map(cellsText).join(" ");

// A long robot is a line over its cells, so that two poses that share a cell can be told apart.
function poseShape(cells, kind) {
  const [[x1, y1], [x2, y2]] = [cells[0], cells.at(-1)].map(middleOf);
  const [across, down] = [Math.sign(x2 - x1), Math.sign(y2 - y1)].map((sign) => 24 * sign);
  const ends = { x1: x1 + across, y1: y1 + down, x2: x2 - across, y2: y2 - down };
  return svg("line", { class: `pose ${kind}`, ...ends });
}

function kindsAt({ steps, at }) {
  const reached = 1 + steps.slice(0, at).reduce((sum, { queued }) => sum + queued.length, 0);
  const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);
  const { queued, skipped } = steps[at];
  return { done: range(0, at), waiting: range(at + 1, reached), skipped, queued };
}

function sentence({ positions, steps, at }) {
  const values = { position: nameOf(positions[at]), moves: countMoves(positions[at].moves) };
  if (steps[at].won) return say("It takes {position}, which wins after {moves}.", values);
  const isLast = at === steps.length - 1;
  const taking = say("It takes {position}, reached in {moves}.", values);
  return isLast ? `${taking} ${say("The queue is empty, so there is no route.")}` : taking;
}

watch(() => {
  if (state.tab !== "search") return;
  if (asked !== state.puzzle) load(state.puzzle);
  const { watched } = state;
  $("watch-lists").hidden = !watched?.steps;
  $("watch-place").disabled = !watched?.steps;
  if (!watched?.steps) return overlay(), setText("watch-text", watched?.fault ?? "…");

  const { positions, steps, at } = watched;
  const kinds = kindsAt(watched);
  const shapes = Object.entries(kinds).flatMap(([kind, numbers]) =>
    numbers.flatMap((n) => positions[n].robots.filter((cells) => cells.length).map((c) => poseShape(c, kind))),
  );
  overlay(...shapes);
  setText("watch-text", sentence(watched));
  setText("watch-count", `${at + 1} / ${steps.length}`);
  $("watch-place").max = steps.length - 1;
  setValue($("watch-place"), at);
  $("watch-back").ariaDisabled = at === 0;
  $("watch-on").ariaDisabled = at === steps.length - 1;
  for (const kind of ["queued", "skipped", "waiting"]) {
    const names = kinds[kind].slice(0, LISTED).map((number) => nameOf(positions[number]));
    if (kinds[kind].length > LISTED) names.push("…");
    refill($(`watch-${kind}`), names.map((name) => html("code", {}, name)));
  }
});
