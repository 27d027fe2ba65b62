// The frame of the app: tabs, the score, language and theme, and the puzzle in the address.
import { ask } from "./api.js";
import "./board.js";
import { $, setText, stored } from "./dom.js";
import "./edit.js";
import { examples } from "./open.js";
import "./play.js";
import "./printed.js";
import { summaryOf } from "./options.js";
import {
  catalogue,
  inTurn,
  notify,
  setPuzzle,
  setTab,
  show,
  state,
  stopSearches,
  watch,
} from "./session.js";
import "./share.js";
import { amountOf, cellOf, nameOf, placeOf, say, setLanguage, titleOf } from "./words.js";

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

function optimumText({ best, progress }) {
  if (best?.cost !== undefined) return best.cost < 0 ? say("No route") : best.cost;
  const bound = best?.bound ?? (progress?.name === "best" ? progress.lower_bound : null);
  return bound === null ? "…" : bound ? `≥ ${bound}` : "?";
}

watch(() => {
  const { puzzle, view, progress, traps } = state;
  document.body.dataset.tab = state.tab;
  for (const tab of tabs) {
    const isOpen = panelOf(tab) === state.tab;
    Object.assign(tab, { ariaSelected: isOpen, tabIndex: isOpen ? 0 : -1 });
    $(panelOf(tab)).hidden = !isOpen;
  }
  const size = `${puzzle.rows}×${puzzle.cols}`;
  const rules = [say(view.rules.title), size, ...summaryOf(view.rules.options, puzzle)];
  document.title = `${titleOf(puzzle)} · Carom`;
  setText("name", titleOf(puzzle));
  setText("rules", rules.join(" · "));
  setText("count", state.moves.length);
  setText("cost", view.cost);
  $("priced").hidden = !view.priced;
  setText("optimum", optimumText(state));
  setText("traps", traps ? (traps.count?.toLocaleString() ?? "?") : "…");
  $("traps").title = traps?.count === null ? say("Too many positions to count here") : "";
  $("searching").hidden = !progress;
  if (progress?.route === "solve") {
    const [bound, seen] = [
      amountOf(progress.lower_bound, view.priced),
      progress.positions.toLocaleString(),
    ];
    setText("bound", say("Searching: at least {bound}, {seen} positions so far", { bound, seen }));
  } else if (progress) setText("bound", say("Working it out…"));
  const robots = view.robots.map(({ name, cells }) => `${nameOf(name)}: ${placeOf(cells)}`);
  const goals = puzzle.goals.map(
    ({ cell, robot }) => `${say("Goal")}, ${nameOf(robot)}: ${cellOf(cell)}`,
  );
  $("board").ariaLabel = `${say("Board")}, ${rules.join(", ")}`;
  setText("position", [...robots, ...goals].join(". "));
});

function setTheme(theme) {
  state.theme = document.documentElement.dataset.theme = theme;
}

const redraw = () => inTurn(() => state.puzzle && show());
$("stop").onclick = stopSearches;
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

// URLSearchParams would turn the + of a game ID into a space.
function fieldOf(address, name) {
  return decodeURIComponent(
    new URL(address).hash.match(new RegExp(`[#&]${name}=([^&]*)`))?.[1] ?? "",
  );
}

// The address is passed in, as a change that is still under way may yet write its own.
async function openAddress(address) {
  try {
    const [link, moves] = [fieldOf(address, "puzzle"), fieldOf(address, "moves")];
    const [puzzle] = (await ask(link ? "read" : "first", { link })).puzzles;
    await setPuzzle(puzzle ?? (await examples)[0]);
    if (moves) await show({ moves: moves.split(".").map(Number) });
  } catch (error) {
    if (!state.puzzle) await setPuzzle((await examples)[0]);
    throw error;
  }
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
setTheme(stored("theme") ?? (prefersDark ? "dark" : "light"));
setLanguage("en", {});
inTurn(() => speak(stored("language") ?? (navigator.language.startsWith("ko") ? "ko" : "en")));
inTurn(async () => Object.assign(catalogue, await ask("catalogue")));
addEventListener("hashchange", ({ newURL }) => inTurn(() => openAddress(newURL)));
const first = location.href;
inTurn(() => openAddress(first));
