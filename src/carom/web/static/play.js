// Playing: keys, clicks and swipes, hints, and stepping through the solution.
import { animate, cellsOf, middleOf, overlay, sameCell, spotOf } from "./board.js";
import { $, html, isTyping, refill, setText, svg } from "./dom.js";
import { changed, findDistances, inTurn, notify, search, show, state, watch } from "./session.js";
import { amountOf, countMoves, describe, nameOf, placeOf, say } from "./words.js";

// An action's key is a direction or a letter. These letters stand for directions if they are free.
const DIRECTIONS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };
const WASD = { KeyW: "up", KeyS: "down", KeyA: "left", KeyD: "right" };
const LISTED = 300;

let chosen = 0;
let hint = null; // { position, action }
let solutionShown = null; // the puzzle whose solution the player has asked to see

const legal = (action) => state.view.legal.find((move) => move.action === action);
const isHinted = (action) => hint?.position === position() && hint.action === action;
const position = () => `${state.view.link} ${state.moves}`;
const bestActions = () => (state.best?.moves ?? []).map((move) => move.action);
const hasChoice = () => state.view.robots.length > 1 && state.view.actions.some((a) => a.robot);
const inWords = (made, withRobot) => describe(made, state.view.actions[made.action], withRobot);

// The actions that are open to the player while that robot is chosen, each with its number.
const padOf = (robot) =>
  state.view.actions
    .map((action, number) => ({ ...action, number }))
    .filter((action) => !action.robot || action.robot === state.view.robots[robot].name);

async function goTo(moves) {
  const isOneOn =
    moves.length === state.moves.length + 1 && String(moves.slice(0, -1)) === String(state.moves);
  await show({ moves });
  const { last, won, robots, cost, priced } = state.view;
  if (isOneOn) {
    chosen = robots.findIndex((robot) => robot.name === last.robot);
    changed();
    animate(last);
  }
  const [n, made] = [moves.length, countMoves(moves.length)];
  const values = isOneOn && {
    n,
    move: inWords(last, hasChoice() || robots.length < 2),
    to: placeOf(cellsOf(last.to)),
  };
  setText(
    "spoken",
    values ? say("Move {n}: {move}, to {to}", values) : say("Now after {made}", { made }),
  );
  const spare = cost - state.best?.cost;
  if (!won) return notify();
  const spent = { made: priced ? say("{made} at a cost of {cost}", { made, cost }) : made, spare };
  if (spare === 0) notify(say("Solved in {made}. Nobody can do better!", spent), "good");
  else if (spare > 0)
    notify(say("Solved in {made}, {spare} more than the optimum.", spent), "good");
  else notify(say("Solved in {made}.", spent), "good");
}

// `fits` picks from the pad as it is when this move's turn comes.
function move(fits, robot) {
  inTurn(() => {
    const meant = padOf(robot ?? chosen).filter(fits);
    const action = meant.find(({ number }) => legal(number));
    if (action) return goTo([...state.moves, action.number]);
    if (meant.length && !state.view.won) notify(say("That move is not possible."));
  });
}

function choose(robot) {
  inTurn(() => {
    if (robot >= state.view.robots.length) return;
    chosen = robot;
    setText("spoken", nameOf(state.view.robots[robot].name));
    changed();
  });
}

// How many of the solution's moves have been played, or -1 if play has left it.
function stepsTaken() {
  const best = bestActions();
  return state.moves.every((action, i) => action === best[i]) ? state.moves.length : -1;
}

function step(by) {
  inTurn(() => {
    solutionShown = state.puzzle;
    const taken = stepsTaken();
    return (
      state.best?.moves?.length &&
      goTo(bestActions().slice(0, taken < 0 ? 0 : Math.max(0, taken + by)))
    );
  });
}

async function giveHint() {
  await inTurn(() => {});
  if (state.view.won) return;
  const [asked, taken, { puzzle, moves, best }] = [position(), stepsTaken(), state];
  const ahead = taken >= 0 ? (best?.moves ?? []).slice(taken) : [];
  const rest = ahead.length
    ? { cost: best.cost - state.view.cost, moves: ahead }
    : await search("hint", "solve", { puzzle, moves });
  if (asked !== position()) return;
  if (rest.cost === -1)
    notify(
      best?.cost === -1
        ? say("This puzzle has no route at all.")
        : say("You are stuck: no route leads from here to the goal. Undo, or restart."),
      "bad",
    );
  if (!rest.moves?.length) return;
  const [next] = rest.moves;
  hint = { position: asked, action: next.action };
  chosen = state.view.robots.findIndex((robot) => robot.name === next.robot);
  const values = { move: inWords(next, hasChoice()), rest: amountOf(rest.cost, state.view.priced) };
  notify(say("Hint: {move}. From here it takes {rest}.", values));
  changed();
}

const undo = () => inTurn(() => state.moves.length && goTo(state.moves.slice(0, -1)));
const restart = () => inTurn(() => goTo([]));
const COMMANDS = {
  KeyU: undo,
  Backspace: undo,
  KeyR: restart,
  KeyH: giveHint,
  KeyN: () => step(1),
  KeyB: () => step(-1),
};

Object.entries({ undo, restart, hint: giveHint }).forEach(
  ([id, command]) => ($(id).onclick = command),
);
$("step-on").onclick = () => step(1);
$("step-back").onclick = () => step(-1);
for (const name of Object.keys(state.show)) {
  $(`show-${name}`).onchange = async ({ target: { checked } }) => {
    await inTurn(() => show({ show: { ...state.show, [name]: checked } }));
    if (state.show.distances && !state.distances) findDistances();
  };
}

addEventListener("keydown", (event) => {
  const isOurs = state.view && state.tab === "play" && !isTyping(event) && !event.defaultPrevented;
  if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
  const letter = event.code.match(/^Key(.)$/)?.[1].toLowerCase();
  const keys = [letter, DIRECTIONS[event.code] ?? WASD[event.code]];
  const key = keys.find((one) => one && state.view.actions.some((action) => action.key === one));
  if (key) move((action) => action.key === key);
  else if (/^Digit[1-8]$/.test(event.code)) choose(event.code.at(-1) - 1);
  else if (COMMANDS[event.code]) COMMANDS[event.code]();
  else return;
  event.preventDefault();
});

let press = null;
$("board").addEventListener("pointerdown", (event) => {
  if (state.tab === "edit" || !state.view) return;
  const cell = spotOf(event)?.cell;
  const robot = state.view.robots.findIndex(
    ({ cells }) => cell && cells.some((own) => sameCell(own, cell)),
  );
  press = {
    x: event.clientX,
    y: event.clientY,
    robot,
    action: event.target.closest(".marker")?.dataset.action,
  };
});
addEventListener("pointercancel", () => (press = null));
addEventListener("pointerup", (event) => {
  if (!press) return;
  const [across, down, { robot, action }] = [
    event.clientX - press.x,
    event.clientY - press.y,
    press,
  ];
  press = null;
  if (Math.hypot(across, down) > 24) {
    const isAcross = Math.abs(across) > Math.abs(down);
    const key = isAcross ? (across > 0 ? "right" : "left") : down > 0 ? "down" : "up";
    move((swiped) => swiped.key === key, robot < 0 ? undefined : robot);
  } else if (action) move(({ number }) => number === Number(action));
  else if (robot >= 0) choose(robot);
});

function drawMarkers({ cells, color }) {
  const text = ([x, y], words) => svg("text", { x, y: y + 10 }, words);
  const disc = ([cx, cy], r, name = "") => svg("circle", { cx, cy, r, class: name });
  const markers = padOf(chosen).flatMap(({ number, glyph }) => {
    const { from, to } = legal(number) ?? {};
    // A marker stands on the cells that the move would newly cover.
    const isFresh = (cell) => !cellsOf(from).some((own) => sameCell(own, cell));
    const fresh = to ? cellsOf(to).filter(isFresh) : [];
    if (!fresh.length) return [];
    const attributes = {
      class: `marker ${isHinted(number) ? "hinted" : ""}`,
      "data-action": number,
    };
    const at = middleOf(fresh);
    const reach = disc(at, cells.length > 1 ? 25 : 50, "reach");
    return svg("g", attributes, reach, disc(at, 23), text(at, [...glyph][0]));
  });
  const ends = (cells.length === 2 ? cells : []).flatMap((cell, i) => [
    disc(middleOf(cell), 19, "end"),
    text(middleOf(cell), `${i + 1}`),
  ]);
  const ring = hasChoice() && cells.length ? [disc(middleOf(cells), 43, "chosen")] : [];
  overlay(svg("g", { color }, ...ends, ...ring, ...markers));
}

function padButton({ number, glyph, key, label }) {
  const onclick = () => move((action) => action.number === number);
  const className = isHinted(number) ? "hinted" : "";
  const button = html("button", { onclick, className, title: say(label) }, glyph);
  button.dataset.key = key;
  button.dataset.action = number;
  return Object.assign(button, { ariaLabel: say(label), ariaDisabled: !legal(number) });
}

function keyHelp() {
  const isArrow = ({ key }) => Object.values(DIRECTIONS).includes(key);
  const pad = padOf(chosen);
  const letters = pad
    .filter((action) => action.key && !isArrow(action))
    .map(({ key, label }) => `${key.toUpperCase()}: ${say(label)}.`);
  const sentences = [
    pad.some(isArrow) && say("Arrow keys move."),
    ...letters,
    hasChoice() && say("1 to 8 choose a robot."),
  ];
  return [...sentences, say("U undoes, R restarts, H hints, N and B step.")]
    .filter(Boolean)
    .join(" ");
}

function robotButton({ name, color, letter }, number) {
  const button = html(
    "button",
    { className: "disc", onclick: () => choose(number), title: name },
    letter,
  );
  button.style.background = color;
  return Object.assign(button, { ariaLabel: nameOf(name), ariaPressed: number === chosen });
}

function solutionItem(made, i) {
  const { color, letter } = state.view.robots.find((robot) => robot.name === made.robot);
  const several = hasChoice();
  const onclick = () => inTurn(() => goTo(bestActions().slice(0, i + 1)));
  const button = html(
    "button",
    { onclick },
    html("small", {}, `${i + 1}`),
    (several ? letter : "") + state.view.actions[made.action].glyph,
  );
  button.style.color = color;
  Object.assign(button, {
    ariaLabel: `${i + 1}: ${inWords(made, several)}`,
    ariaPressed: stepsTaken() === i + 1,
  });
  return html("li", {}, button);
}

let drawn = null;
watch(() => {
  const { robots } = state.view;
  if (chosen >= robots.length) chosen = 0;
  // Progress comes ten times a second, and must not swap a button away in the middle of a click.
  const inputs = [state.view, chosen, hint];
  if (drawn?.every((input, i) => input === inputs[i])) return;
  drawn = inputs;
  if (state.tab !== "edit") drawMarkers(robots[chosen]);
  $("robots").hidden = !hasChoice();
  refill($("robots"), robots.map(robotButton));
  refill($("pad"), padOf(chosen).map(padButton));
  const isTold = state.show.route || solutionShown === state.puzzle;
  refill($("solution"), isTold ? (state.best?.moves ?? []).slice(0, LISTED).map(solutionItem) : []);
  $("undo").ariaDisabled = $("restart").ariaDisabled = !state.moves.length;
  $("step-on").ariaDisabled = $("step-back").ariaDisabled = !state.best?.moves?.length;
  for (const [name, isOn] of Object.entries(state.show)) $(`show-${name}`).checked = isOn;
  setText("play-keys", keyHelp());
});
