// The frame of the app: tabs, the score, language and theme, and starting up.
import { firstPlace, forgetWaiting } from "./address.js";
import { ask } from "./api.js";
import "./board.js";
import { $, setText } from "./dom.js";
import "./edit.js";
import "./judge.js";
import "./library.js";
import { tellOf } from "./open.js";
import { summaryOf } from "./options.js";
import "./order.js";
import "./play.js";
import { catalogue, followStore, inTurn, isExample, notify, revisit, setTab, show, staged, state, watch } from "./session.js";
import "./share.js";
import { migrate, setting } from "./store.js";
import { followGame, restoreGame } from "./table.js";
import "./taps.js";
import "./watching.js";
import { cellOf, nameOf, placeOf, say, setLanguage, titleOf } from "./words.js";

const tabs = [...$("tabs").children];
const panelOf = (tab) => tab.getAttribute("aria-controls");

for (const [number, tab] of tabs.entries()) {
  tab.onclick = async ({ detail: clicks }) => {
    await setTab(panelOf(tab));
    if (clicks && ["play", "edit"].includes(state.tab))
      $("board").focus({ preventScroll: true, focusVisible: false });
  };
  tab.onkeydown = (event) => {
    const by = { ArrowLeft: tabs.length - 1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const next = tabs[(number + by) % tabs.length];
    next.focus();
    next.click();
  };
}

function optimumText(best) {
  if (best?.cost !== undefined) return best.cost < 0 ? say("No route") : best.cost;
  return !best ? "…" : best.bound ? `≥ ${best.bound}` : "?";
}

// The rule set's goal, how its tiles work, and then each option that is on.
function aimOf(puzzle, { rules, has_shape: isShape }) {
  const [goal] = puzzle.goals;
  const robot = goal && (goal.robot === "any" ? say("any robot") : nameOf(goal.robot));
  const options = rules.options.filter(({ name, help }) => puzzle[name] === true && help);
  // Blocks and walls need a word only where there is nothing else to explain.
  const used = rules.tiles.filter(({ name, help }) => puzzle[name]?.length && help);
  const unusual = used.filter(({ name }) => !["blocks", "walls"].includes(name));
  const tiles = unusual.length || options.length ? unusual : used;
  let aim = goal || !rules.aim.includes("{robot}") ? say(rules.aim, { robot }) : "";
  if (isShape)
    aim = say("Arrange the robots in the shape beside the board. A robot slides until something stops it.");
  else if (puzzle.goals.length > rules.goal_cells && rules.one_goal_suffices)
    aim += ` ${say("Any one of the goals will do.")}`;
  else if (puzzle.goals.length > rules.goal_cells)
    aim = say("Meet all the goals at once. Each needs the robot of its colour, or any robot for a star.");
  return [
    aim,
    ...tiles.map(({ help }) => say(help)),
    ...options.map(({ label, help }) => `${say(label)}: ${say(help)}.`),
  ];
}

function titleNow() {
  if (state.tab === "table") return say("Round {n}", { n: state.table.round });
  return state.round ? say("Round {n}", { n: state.round }) : titleOf(state.puzzle, !isExample(state));
}

watch(() => {
  const { view, traps, best } = state;
  const [puzzle, isTable] = [staged(), state.tab === "table"];
  if (document.body.dataset.tab !== state.tab) document.querySelector("aside").scrollTop = 0;
  document.body.dataset.tab = state.tab;
  for (const tab of tabs) {
    const isOpen = panelOf(tab) === state.tab;
    Object.assign(tab, { ariaSelected: isOpen, tabIndex: isOpen ? 0 : -1 });
    $(panelOf(tab)).hidden = !isOpen;
  }
  const size = `${puzzle.rows}×${puzzle.cols}`;
  const rules = [say(view.rules.title), size, ...summaryOf(view.rules.options, puzzle)];
  const title = titleNow();
  document.title = `${title} · Carom`;
  setText("name", title);
  setText("rules", rules.join(" · "));
  if (!isTable) setText("aim", aimOf(puzzle, view).join(" ").trim());
  setText("count", state.tab === "search" ? (state.watched?.actions.length ?? 0) : (state.step ?? state.attempt.length));
  setText("cost", view.cost);
  $("priced").hidden = !view.priced;
  setText("optimum", optimumText(best));
  setText("traps", traps ? (traps.count?.toLocaleString() ?? "?") : "…");
  $("again").hidden = isTable || best?.bound === undefined;
  const robots = view.robots.map(({ name, cells }) => `${nameOf(name)}: ${placeOf(cells)}`);
  const goals = puzzle.goals.map(
    ({ cell, robot }) => `${say("Goal")}, ${nameOf(robot)}: ${cellOf(cell)}`,
  );
  $("board").ariaLabel = `${say("Board")}, ${rules.join(", ")}`;
  setText("position", [...robots, ...goals].join(". "));
  document.body.classList.remove("loading");
});

function setTheme(theme) {
  state.theme = document.documentElement.dataset.theme = theme;
}

const redraw = () => inTurn(() => state.puzzle && show());
$("theme").onclick = () => {
  setTheme(state.theme === "dark" ? "light" : "dark");
  setting("theme", state.theme);
  redraw();
};
$("language").onclick = () => {
  inTurn(async () => {
    await speak(document.documentElement.lang === "ko" ? "en" : "ko");
    setting("language", document.documentElement.lang);
    notify();
  });
  redraw();
};

async function speak(language) {
  setLanguage(language, language === "en" ? {} : (await ask("words", { language })).words);
}

async function openPlace(place) {
  try {
    tellOf(await revisit(place));
  } catch (error) {
    if (!state.puzzle) await revisit({ hash: "" });
    throw error;
  }
}

// The address is taken at once, as a change that is still under way may yet write its own.
addEventListener("popstate", ({ state: entry }) => {
  const { hash } = location;
  forgetWaiting();
  inTurn(() => openPlace({ hash, entry }));
});
addEventListener("storage", ({ key }) => {
  if (state.view && key?.includes("/")) inTurn(key.startsWith("carom game") ? followGame : followStore);
});

async function start(place) {
  try {
    await speak(setting("language") ?? (navigator.language.startsWith("ko") ? "ko" : "en"));
    Object.assign(catalogue, await ask("catalogue"));
  } catch {
    return document.documentElement.classList.add("failed");
  }
  try {
    migrate();
  } finally {
    await restoreGame();
    await openPlace(place);
  }
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
const place = firstPlace();
setTheme(setting("theme") ?? (prefersDark ? "dark" : "light"));
setLanguage("en", {});
inTurn(() => start(place));
