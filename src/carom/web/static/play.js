// Playing: keys, clicks and swipes, hints, and stepping through the solution.
import { animate, cellsOf, middleOf, overlay, robotOn, sameCell, spotOf } from "./board.js";
import { $, discButton, html, isTyping, letterOf, setText, svg } from "./dom.js";
import { setValue } from "./fields.js";
import { showOutcome } from "./outcome.js";
import { refill } from "./refill.js";
import { findDistances, search } from "./searches.js";
import { changed, inTurn, notify, show, solution, state, watch } from "./session.js";
import { amountOf, countMoves, describe, nameOf, placeOf, say } from "./words.js";

// An action's key is a direction or a letter. These letters stand for directions if they are free.
const DIRECTIONS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };
const WASD = { KeyW: "up", KeyS: "down", KeyA: "left", KeyD: "right" };
const LISTED = 300;

let chosen = 0;
let hint = null; // { position, action }

const legal = (action) => state.view.legal.find((move) => move.action === action);
const isHinted = (action) => hint?.position === position() && hint.action === action;
const position = () => `${state.view.link} ${state.attempt} ${state.step}`;
const hasChoice = () => state.view.robots.length > 1 && state.view.actions.some((a) => a.robot);
const inWords = (made, withRobot) => describe(made, withRobot);

// The actions that are open to the player while that robot is chosen, each with its number.
const padOf = (robot) =>
  state.view.actions
    .map((action, number) => ({ ...action, number }))
    .filter((action) => !action.robot || action.robot === state.view.robots[robot].name);

// Show the changes. If they add one move, the `n`th, it is played out and spoken.
async function goTo(changes, n, isOneOn) {
  await show(changes);
  const { last, robots } = state.view;
  notify();
  if (!isOneOn) return setText("spoken", say("Now after {made}", { made: countMoves(n) }));
  chosen = robots.findIndex((robot) => robot.name === last.robot);
  changed();
  animate(last);
  const move = describe(last, hasChoice() || robots.length < 2);
  setText("spoken", say("Move {n}: {move}, to {to}", { n, move, to: placeOf(cellsOf(last.to)) }));
}

// The attempt that it replaces can be had back by Undo.
function attempt(moves, isOneOn = false) {
  const earlier = [...state.earlier, state.attempt];
  return goTo({ attempt: moves, earlier, step: null }, moves.length, isOneOn);
}

const backToAttempt = () => goTo({ step: null, best: state.simplest ?? state.best }, state.attempt.length, false);

// `fits` picks from the pad as it is when this move's turn comes.
function move(fits, robot) {
  inTurn(() => {
    if (state.step !== null) return backToAttempt();
    const meant = padOf(robot ?? chosen).filter(fits);
    const action = meant.find(({ number }) => legal(number));
    if (action) return attempt([...state.attempt, action.number], true);
    const why = meant.length && state.view.actions[meant[0].number].why;
    if (why) notify(say("Not possible: {why}.", { why: say(why) }));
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

function showStep(wanted) {
  const step = Math.max(0, Math.min(wanted, solution().length));
  const isOneOn = step === (state.step ?? (state.attempt.length ? -1 : 0)) + 1;
  return solution().length && goTo({ step }, step, isOneOn && step > 0);
}

const step = (by) => inTurn(() => showStep((state.step ?? 0) + by));

async function giveHint() {
  await inTurn(() => state.step !== null && backToAttempt());
  if (state.view.won) return;
  const [asked, { puzzle, attempt: moves, best }] = [position(), state];
  const isOnRoute = moves.every((action, i) => action === solution()[i]);
  const ahead = isOnRoute ? (best?.moves ?? []).slice(moves.length) : [];
  const rest = ahead.length
    ? { cost: best.cost - state.view.cost, moves: ahead }
    : await search("hint", "solve", { puzzle, moves });
  if (rest.fault) notify(rest.fault, "bad");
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

function undo() {
  inTurn(() => {
    if (state.step !== null) return backToAttempt();
    const moves = state.earlier.at(-1) ?? state.attempt.slice(0, -1);
    return goTo({ attempt: moves, earlier: state.earlier.slice(0, -1) }, moves.length, false);
  });
}

const restart = () => inTurn(() => (state.attempt.length ? attempt([]) : backToAttempt()));
const COMMANDS = { u: undo, r: restart, h: giveHint, n: () => step(1), b: () => step(-1) };

Object.entries({ undo, restart, hint: giveHint }).forEach(
  ([id, command]) => ($(id).onclick = command),
);
$("step-on").onclick = () => step(1);
$("step-back").onclick = () => step(-1);
$("step-out").onclick = () => inTurn(backToAttempt);

for (const name of Object.keys(state.show)) {
  $(`show-${name}`).onchange = async ({ target: { checked } }) => {
    await inTurn(() => show({ show: { ...state.show, [name]: checked } }));
    if (name === "traps" && checked && state.traps && !state.traps.count)
      notify(
        state.traps.count === 0
          ? say("There are no traps: the goal can always be reached.")
          : say("There are too many positions to count the traps here."),
      );
    if (state.show.distances && !state.distances) findDistances();
  };
}

addEventListener("keydown", (event) => {
  const isOurs = state.view && state.tab === "play" && !isTyping(event) && !event.defaultPrevented;
  if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
  const letter = event.key === "Backspace" ? "u" : letterOf(event);
  const keys = [letter, DIRECTIONS[event.code] ?? WASD[event.code]];
  const key = keys.find((one) => one && state.view.actions.some((action) => action.key === one));
  if (key) move((action) => action.key === key);
  else if (/^Digit[1-8]$/.test(event.code)) choose(event.code.at(-1) - 1);
  else if (COMMANDS[letter]) COMMANDS[letter]();
  else return;
  event.preventDefault();
});

let press = null;
$("board").addEventListener("pointerdown", (event) => {
  if (state.tab !== "play" || !state.view) return;
  const cell = spotOf(event)?.cell;
  const robot = cell ? robotOn(cell) : -1;
  press = {
    x: event.clientX,
    y: event.clientY,
    robot,
    // A mark that lies on a robot, as that for turning a log does, must be hit itself.
    action: (robot < 0 || !event.target.matches(".reach")) && event.target.closest(".marker")?.dataset.action,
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

// On a large board a marker fills its cell, and can be hit from the cells around it.
function drawMarkers({ cells, color }) {
  const grown = Math.min(2, Math.max(1, Math.max(state.puzzle.rows, state.puzzle.cols) / 7.5));
  const disc = ([cx, cy], r, name = "") => svg("circle", { cx, cy, r, class: name });
  const text = ([x, y], words) =>
    svg("text", { x, y: y + 10 * grown, "font-size": 30 * grown }, words);
  const markers = padOf(chosen).flatMap(({ number, glyph }) => {
    const { from, to } = legal(number) ?? {};
    // A marker stands on the cells that the move would newly cover.
    const isFresh = (cell) => !cellsOf(from).some((own) => sameCell(own, cell));
    const fresh = to && cells.length ? cellsOf(to).filter(isFresh) : [];
    if (!fresh.length) return [];
    const attributes = {
      class: `marker ${isHinted(number) ? "hinted" : ""}`,
      "data-action": number,
    };
    // The marks around a long robot lie close together, so they move apart as they grow.
    const [centre, spread] = [middleOf(cells), cells.length > 1 ? grown : 1];
    const at = middleOf(fresh).map((own, axis) => centre[axis] + (own - centre[axis]) * spread);
    const reach = disc(at, (cells.length > 1 ? 25 : 50) * grown, "reach");
    return svg("g", attributes, reach, disc(at, 23 * grown), text(at, [...glyph][0]));
  });
  const ring = hasChoice() && cells.length ? [disc(middleOf(cells), 43, "chosen")] : [];
  overlay(svg("g", { color }, ...ring, ...markers));
}

// It goes by its place on the pad, as another robot may be chosen by the time of its turn.
function padButton({ number, glyph, key, label }, place) {
  const onclick = () => move((_, own) => own === place);
  const className = isHinted(number) ? "hinted" : "";
  const button = html("button", { onclick, className, title: say(label) }, glyph);
  button.dataset.key = key;
  button.dataset.action = number;
  return Object.assign(button, { ariaLabel: say(label), ariaDisabled: !legal(number) });
}

const isArrow = ({ key }) => Object.values(DIRECTIONS).includes(key);

// What the buttons do that are no plain arrows.
const padHelp = () =>
  padOf(chosen)
    .filter(({ glyph }) => !"↑↓←→".includes(glyph))
    .map(({ glyph, label }) => `${glyph} ${say(label)}.`)
    .join(" ");

function keyHelp() {
  const pad = padOf(chosen);
  const letters = pad
    .filter((action) => action.key && !isArrow(action))
    .map(({ key, glyph }) => `${key.toUpperCase()}: ${glyph}.`);
  const sentences = [
    pad.some(isArrow) && say("Arrow keys move."),
    ...letters,
    hasChoice() && say("1 to 8 choose a robot."),
  ];
  return [...sentences, say("U undoes, R restarts, H hints, N and B step.")]
    .filter(Boolean)
    .join(" ");
}

function solutionItem(made, i) {
  const { color, letter } = state.view.robots.find((robot) => robot.name === made.robot);
  const several = hasChoice();
  const onclick = () => inTurn(() => showStep(i + 1));
  const button = html(
    "button",
    { onclick },
    html("small", {}, `${i + 1}`),
    (several ? letter : "") + made.glyph,
  );
  button.style.borderBottom = `3px solid ${color}`;
  Object.assign(button, {
    ariaLabel: `${i + 1}: ${inWords(made, several)}`,
    ariaPressed: state.step === i + 1,
  });
  return html("li", {}, button);
}

watch(() => {
  if (state.tab !== "play") return;
  const { robots } = state.view;
  if (chosen >= robots.length) chosen = 0;
  showOutcome();
  if (state.step === null) drawMarkers(robots[chosen]);
  else overlay();
  $("robots").hidden = !hasChoice();
  refill($("robots"), robots.map((robot, n) => discButton(robot, n === chosen, () => choose(n))));
  refill($("pad"), padOf(chosen).map(padButton));
  setText("pad-help", padHelp());
  $("step-out").ariaDisabled = state.step === null;
  const isTold = state.show.route || state.step !== null;
  refill($("solution"), isTold ? (state.best?.moves ?? []).slice(0, LISTED).map(solutionItem) : []);
  $("undo").ariaDisabled = !state.attempt.length && !state.earlier.length;
  $("restart").ariaDisabled = !state.attempt.length;
  $("step-on").ariaDisabled = $("step-back").ariaDisabled = !state.best?.moves?.length;
  for (const [name, isOn] of Object.entries(state.show)) setValue($(`show-${name}`), isOn);
  setText("play-keys", keyHelp());
});
