// Playing: keys, clicks and swipes, hints, and stepping through the solution.
import { animate, cellsOf, middleOf, overlay, sameCell, spotOf } from "./board.js";
import { $, html, isTyping, refill, setText, svg } from "./dom.js";
import { changed, findDistances, inTurn, notify, search, show, state, watch } from "./session.js";
import { describe, nameOf, placeOf, say } from "./words.js";

// By the action's number among one robot's: four directions, then a long robot's turns.
const GLYPHS = ["↑", "↓", "←", "→", "↻", "↺", "↻", "↺"];
const KEYS = {
  ArrowUp: 0,
  ArrowDown: 1,
  ArrowLeft: 2,
  ArrowRight: 3,
  KeyW: 0,
  KeyS: 1,
  KeyA: 2,
  KeyD: 3,
};
const TURN_KEYS = { KeyE: 4, KeyQ: 5, KeyC: 6, KeyZ: 7 };
const LISTED = 300;

let chosen = 0;
let hint = null; // { position, action }
let solutionShown = null; // the puzzle whose solution the player has asked to see

const isPivot = () => state.puzzle.rules === "pivot";
const padSize = () => (isPivot() ? 8 : 4);
const legal = (action) => state.view.legal.find((move) => move.action === action);
const isHinted = (action) => hint?.position === position() && hint.action === action;
const position = () => `${state.view.link} ${state.moves}`;
const bestActions = () => (state.best?.moves ?? []).map((move) => move.action);

function glyphOf(action) {
  const own = action % padSize();
  return GLYPHS[own] + (own < 4 ? "" : own < 6 ? "1" : "2");
}

async function goTo(moves) {
  const isOneOn =
    moves.length === state.moves.length + 1 && String(moves.slice(0, -1)) === String(state.moves);
  await show({ moves });
  const { last, won, robots } = state.view;
  if (isOneOn) {
    chosen = robots.findIndex((robot) => robot.name === last.robot);
    changed();
    animate(last);
  }
  const news =
    isOneOn && say("moved", moves.length, describe(last, true), placeOf(cellsOf(last.to)));
  setText("spoken", news || say("back at", moves.length));
  const spare = moves.length - state.best?.length;
  if (!won) notify();
  else
    notify(
      say(spare === 0 ? "won best" : spare > 0 ? "won" : "won unknown", moves.length, spare),
      "good",
    );
}

function move(own, robot) {
  inTurn(() => {
    const action = (robot ?? chosen) * padSize() + own;
    if (legal(action)) return goTo([...state.moves, action]);
    if (!state.view.won) notify(say("blocked"));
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
  const rest =
    best?.moves?.length && taken >= 0
      ? { length: best.length - taken, moves: best.moves.slice(taken) }
      : await search("hint", "solve", { puzzle, moves });
  if (asked !== position()) return;
  if (rest.length === -1) notify(say(best?.length === -1 ? "no route here" : "stuck"), "bad");
  if (!rest.moves?.length) return;
  hint = { position: asked, action: rest.moves[0].action };
  chosen = Math.floor(hint.action / padSize());
  notify(say("hinted", describe(rest.moves[0], state.view.robots.length > 1), rest.length));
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
  const own = KEYS[event.code] ?? (isPivot() ? TURN_KEYS[event.code] : undefined);
  if (own !== undefined) move(own);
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
    move(
      Math.abs(across) > Math.abs(down) ? 2 + (across > 0) : 0 + (down > 0),
      robot < 0 ? undefined : robot,
    );
  } else if (action) move(action % padSize());
  else if (robot >= 0) choose(robot);
});

function drawMarkers({ cells, color }) {
  const text = ([x, y], words) => svg("text", { x, y: y + 10 }, words);
  const disc = ([cx, cy], r, name = "") => svg("circle", { cx, cy, r, class: name });
  const markers = state.view.legal
    .filter(({ action }) => Math.floor(action / padSize()) === chosen)
    .map(({ action, to }) => {
      // A long robot's marker stands on the cells that the move would newly cover.
      const fresh = cellsOf(to).filter((cell) => !cells.some((own) => sameCell(own, cell)));
      const attributes = {
        class: `marker ${isHinted(action) ? "hinted" : ""}`,
        "data-action": action,
      };
      const at = middleOf(fresh);
      return svg(
        "g",
        attributes,
        disc(at, isPivot() ? 25 : 50, "reach"),
        disc(at, 23),
        text(at, GLYPHS[action % padSize()]),
      );
    });
  const ends = cells.flatMap((cell, i) => [
    disc(middleOf(cell), 19, "end"),
    text(middleOf(cell), `${i + 1}`),
  ]);
  const ring = state.view.robots.length > 1 ? [disc(middleOf(cells), 43, "chosen")] : [];
  overlay(svg("g", { color }, ...(isPivot() ? ends : ring), ...markers));
}

function padButton(_, own) {
  const action = chosen * padSize() + own;
  const button = html(
    "button",
    { onclick: () => move(own), className: isHinted(action) ? "hinted" : "" },
    glyphOf(own),
  );
  button.ariaLabel =
    own < 4
      ? say(["up", "down", "left", "right"][own])
      : say(own % 2 ? "ccw" : "cw", say("end", own < 6 ? 1 : 2));
  button.ariaDisabled = !legal(action);
  return button;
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
  const several = state.view.robots.length > 1;
  const onclick = () => inTurn(() => goTo(bestActions().slice(0, i + 1)));
  const button = html(
    "button",
    { onclick },
    html("small", {}, `${i + 1}`),
    (several ? letter : "") + glyphOf(made.action),
  );
  button.style.color = color;
  Object.assign(button, {
    ariaLabel: `${i + 1}: ${describe(made, several)}`,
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
  $("robots").hidden = robots.length < 2;
  refill($("robots"), robots.map(robotButton));
  refill($("pad"), Array.from({ length: padSize() }, padButton));
  const isTold = state.show.route || solutionShown === state.puzzle;
  refill($("solution"), isTold ? (state.best?.moves ?? []).slice(0, LISTED).map(solutionItem) : []);
  $("undo").ariaDisabled = $("restart").ariaDisabled = !state.moves.length;
  $("step-on").ariaDisabled = $("step-back").ariaDisabled = !state.best?.moves?.length;
  for (const [name, isOn] of Object.entries(state.show)) $(`show-${name}`).checked = isOn;
  const more = isPivot() ? "turn keys" : robots.length > 1 ? "robot keys" : null;
  setText(
    "play-keys",
    ["move keys", more, "other keys"]
      .filter(Boolean)
      .map((key) => say(key))
      .join(" "),
  );
});
