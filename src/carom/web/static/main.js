// The frame of the app: tabs, the score, language and theme, and starting up.
import { firstHash, forgetWaiting } from "./address.js";
import { ask } from "./api.js";
import "./board.js";
import { $, setText, stored } from "./dom.js";
import "./edit.js";
import { tellOf } from "./open.js";
import { summaryOf } from "./options.js";
import "./order.js";
import "./play.js";
import { catalogue, inTurn, notify, revisit, setTab, show, staged, state, watch } from "./session.js";
import "./share.js";
import { restoreTable } from "./table.js";
import { cellOf, nameOf, placeOf, say, setLanguage, titleOf } from "./words.js";

const tabs = [...$("tabs").children];
const panelOf = (tab) => tab.getAttribute("aria-controls");

for (const [number, tab] of tabs.entries()) {
  tab.onclick = async ({ detail: clicks }) => {
    await setTab(panelOf(tab));
    document.querySelector("aside").scrollTop = 0;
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
  const robot = [...new Set(puzzle.goals.map((goal) => goal.robot))]
    .map((name) => (name === "any" ? say("any robot") : nameOf(name)))
    .join(", ");
  const options = rules.options.filter(({ name, help }) => puzzle[name] === true && help);
  const tiles = rules.tiles.filter(({ name, help }) => puzzle[name] && help);
  const hasAim = robot || !rules.aim.includes("{robot}");
  const aim = isShape
    ? say("Arrange the robots in the shape beside the board. A robot slides until something stops it.")
    : say(rules.aim, { robot });
  return [
    ...(hasAim ? [aim] : []),
    ...tiles.map(({ help }) => say(help)),
    ...options.map(({ label, help }) => `${say(label)}: ${say(help)}.`),
  ];
}

watch(() => {
  const { view, traps, best } = state;
  const [puzzle, isTable] = [staged(), state.tab === "table"];
  document.body.dataset.tab = state.tab;
  for (const tab of tabs) {
    const isOpen = panelOf(tab) === state.tab;
    Object.assign(tab, { ariaSelected: isOpen, tabIndex: isOpen ? 0 : -1 });
    $(panelOf(tab)).hidden = !isOpen;
  }
  const size = `${puzzle.rows}×${puzzle.cols}`;
  const rules = [say(view.rules.title), size, ...summaryOf(view.rules.options, puzzle)];
  const title = isTable ? say("The board on your table") : titleOf(puzzle);
  document.title = `${title} · Carom`;
  setText("name", title);
  setText("rules", rules.join(" · "));
  if (!isTable) setText("aim", aimOf(puzzle, view).join(" "));
  setText("count", state.attempt.length);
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
  stored("theme", state.theme);
  redraw();
};
$("language").onclick = () => {
  inTurn(async () => {
    await speak(document.documentElement.lang === "ko" ? "en" : "ko");
    stored("language", document.documentElement.lang);
    notify();
  });
  redraw();
};

async function speak(language) {
  setLanguage(language, language === "en" ? {} : (await ask("words", { language })).words);
}

async function openAddress(hash, known) {
  try {
    tellOf(await revisit(hash, known));
  } catch (error) {
    if (!state.puzzle) await revisit("", null);
    throw error;
  }
}

// The address is taken at once, as a change that is still under way may yet write its own.
addEventListener("popstate", ({ state: known }) => {
  const { hash } = location;
  forgetWaiting();
  inTurn(() => openAddress(hash, known));
});

const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
const [hash, known] = [firstHash(), history.state];
setTheme(stored("theme") ?? (prefersDark ? "dark" : "light"));
setLanguage("en", {});
inTurn(() => speak(stored("language") ?? (navigator.language.startsWith("ko") ? "ko" : "en")));
inTurn(async () => Object.assign(catalogue, await ask("catalogue")));
inTurn(restoreTable);
inTurn(() => openAddress(hash, known));
