// How a game went, and where to go from it: the next puzzle, or the next round.
import { $, setText } from "./dom.js";
import { generate } from "./order.js";
import { catalogue, changed, inTurn, notify, open, openPack, packOf, setTab, solution, state } from "./session.js";
import * as store from "./store.js";
import { nextRound } from "./table.js";
import { countMoves, say } from "./words.js";

const hasWon = () => state.view.won && state.step === null;

function winText() {
  const { cost, priced } = state.view;
  const [moves, spare] = [countMoves(state.attempt.length), cost - state.best?.cost];
  const made = priced ? say("{made} at a cost of {cost}", { made: moves, cost }) : moves;
  if (spare === 0) return say("Solved in {made}. Nobody can do better!", { made });
  if (spare > 0) return say("Solved in {made}, {spare} more than the optimum.", { made, spare });
  return say("Solved in {made}.", { made });
}

function stepText() {
  const values = { step: state.step, count: solution().length };
  if (state.view.won) return say("Step {step} of {count}: the goal is met.", values);
  return say("Step {step} of {count}", values);
}

// The next level of the pack that is not solved yet, or -1.
function nextUnsolved({ puzzles, solved }) {
  const places = [...puzzles.keys()].map((by) => (state.place + 1 + by) % puzzles.length);
  return places.find((place) => !(place in solved) && place !== state.place) ?? -1;
}

function recordWin() {
  const pack = packOf(state);
  if (!pack || pack.solved[state.place] <= state.view.cost) return;
  const solved = { ...pack.solved, [state.place]: state.view.cost };
  inTurn(() => (store.put("pack", state.pack, { ...pack, solved }), changed()));
}

export function showOutcome() {
  const [isPrinted, pack] = [state.view.targets.length > 0, packOf(state)];
  const isLast = pack && nextUnsolved(pack) < 0;
  if (hasWon()) recordWin();
  const ending = isLast ? ` ${say("That completes the pack of {count}!", { count: pack.puzzles.length })}` : "";
  setText("win-text", state.step !== null ? stepText() : hasWon() ? winText() + ending : "");
  $("win-text").className = state.view.won ? "good" : "";
  $("next-puzzle").hidden = !hasWon() || (isPrinted && !pack);
  setText("next-puzzle", isLast ? say("More puzzles") : say("Next puzzle"));
  $("round-next").hidden = !isPrinted || Boolean(pack);
  $("round-next").disabled = !hasWon() && !solution().length;
  $("round-other").hidden = $("round-next").hidden;
  $("round-other").disabled = hasWon() ? !solution().length : !state.attempt.length;
  setText("round-other", hasWon() ? say("Next round, after the best route") : say("Next round, after my moves"));
}

// The next of a pack or of the examples, or else a new one like this.
$("next-puzzle").onclick = async () => {
  const { puzzle, view, best } = state;
  const pack = packOf(state);
  const example = state.key ? 0 : catalogue.examples.findIndex(({ id }) => id === puzzle.id) + 1;
  if (pack) return nextUnsolved(pack) < 0 ? setTab("open") : inTurn(() => openPack(state.pack, nextUnsolved(pack)));
  if (example && catalogue.examples[example]) return inTurn(() => open(catalogue.examples[example]));
  const options = Object.fromEntries(view.rules.options.map(({ name }) => [name, puzzle[name]]));
  const cost = Math.max(1, best?.cost ?? view.cost);
  const size = `${puzzle.rows}x${puzzle.cols}`;
  const order = { kind: view.rules.name, size, moves: `${cost}-${cost + 2}`, options };
  order.catching_goal = puzzle.floor?.some((cell) => String(cell) === String(puzzle.goals[0]?.cell));
  const fault = await generate({ ...order, robots: view.robots.length }, say("Here is a new puzzle, made to be like the last."));
  if (fault) notify(fault, "bad");
};
// After a win of their own, the players' robots stand where their moves left them.
$("round-next").onclick = () => inTurn(() => nextRound(hasWon() ? state.attempt : solution()));
$("round-other").onclick = () => inTurn(() => nextRound(hasWon() ? solution() : state.attempt));
