// How a game went, and where to go from it: the next puzzle, or the next round.
import { $, setText } from "./dom.js";
import { generate } from "./order.js";
import { catalogue, inTurn, notify, open, resume, solution, state } from "./session.js";
import { nextRound } from "./table.js";
import { countMoves, say } from "./words.js";

function winText() {
  const { cost, priced } = state.view;
  const [moves, spare] = [countMoves(state.attempt.length), cost - state.best?.cost];
  const made = priced ? say("{made} at a cost of {cost}", { made: moves, cost }) : moves;
  if (spare === 0) return say("Solved in {made}. Nobody can do better!", { made });
  if (spare > 0) return say("Solved in {made}, {spare} more than the optimum.", { made, spare });
  return say("Solved in {made}.", { made });
}

export function showOutcome() {
  const { won, targets } = state.view;
  const isPrinted = targets.length > 0;
  const hasWon = won && state.step === null;
  $("win").hidden = !hasWon;
  setText("win-text", hasWon ? winText() : "");
  $("next-puzzle").hidden = isPrinted && !following();
  $("rounds").hidden = !isPrinted;
  $("round-best").disabled = !solution().length;
  $("round-own").hidden = !state.attempt.length;
}

const following = () => state.batch?.[state.place + 1];

// The next of a batch or of the examples, or else a new one like this.
$("next-puzzle").onclick = async () => {
  const { puzzle, view, best } = state;
  const example = catalogue.examples.findIndex(({ id }) => id === puzzle.id) + 1;
  if (following()) return inTurn(() => resume(following()));
  if (example && catalogue.examples[example]) return inTurn(() => open(catalogue.examples[example]));
  const options = Object.fromEntries(view.rules.options.map(({ name }) => [name, puzzle[name]]));
  const cost = Math.max(1, best?.cost ?? view.cost);
  const size = `${puzzle.rows}x${puzzle.cols}`;
  const order = { kind: view.rules.name, size, moves: `${cost}-${cost + 2}`, options };
  order.catching_goal = puzzle.floor?.some((cell) => String(cell) === String(puzzle.goals[0]?.cell));
  const fault = await generate({ ...order, robots: view.robots.length });
  if (fault) notify(fault, "bad");
};
$("round-best").onclick = () => inTurn(() => nextRound(solution()));
$("round-own").onclick = () => inTurn(() => nextRound(state.attempt));
