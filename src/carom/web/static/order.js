// Puzzles made to order. They are kept in the store, and open only if still waited for.
import { $, setText } from "./dom.js";
import { optionField, valuesIn } from "./options.js";
import { refillChoices } from "./refill.js";
import { search } from "./searches.js";
import { catalogue, changed, inTurn, keepPack, notify, open, openLevel, openPack, state, watch } from "./session.js";
import * as store from "./store.js";
import { say } from "./words.js";

const order = $("order").elements;

function fillOrder(settings) {
  const kind = catalogue.kinds.find(({ name }) => name === order.kind.value);
  const rules = catalogue.rule_sets.find(({ name }) => name === kind.rules);
  const field = (option) => optionField(option, (settings ?? kind.settings)[option.name]);
  $("order-options").replaceChildren(...rules.options.map(field));
  const ticked = settings ? valuesIn($("order-tiles")) : {};
  const tick = (tile) => optionField({ ...tile, help: "", choices: [] }, ticked[tile.name]);
  $("order-tiles").replaceChildren(...rules.tiles.filter(({ name }) => name !== "blocks").map(tick));
  $("order-level").hidden = kind.has_own_boards;
  $("order-catching").hidden = !rules.tiles.some(({ name }) => name === "floor");
  if (settings) return;
  Object.assign(order.robots, {
    value: kind.robots,
    max: rules.most_robots,
    disabled: rules.most_robots < 2,
  });
  Object.assign(order.size, { value: "", placeholder: kind.size });
  order.moves.placeholder = kind.moves;
}
order.kind.onchange = () => fillOrder();

let spoken = null;
watch(() => {
  if (spoken === document.documentElement.lang) return;
  const settings = spoken && valuesIn($("order-options"));
  spoken = document.documentElement.lang;
  refillChoices(order.kind, catalogue.kinds.map(({ name, title }) => [name, say(title)]));
  fillOrder(settings);
});

// One puzzle is a level, and several are a pack. Returns the function that opens them.
function keep(puzzles) {
  if (puzzles.length === 1) {
    const key = store.put("level", store.newKey(), { puzzle: puzzles[0], changed: Date.now(), isGenerated: true });
    return () => openLevel(key);
  }
  const key = keepPack(puzzles, String(puzzles[0].id).replace(/-1$/, ""), { isGenerated: true });
  return () => openPack(key);
}

// What has been made is kept even if the rest fails or is stopped. Returns why there is none, if so.
export async function generate(body, notice) {
  const [{ puzzle: before, tab, attempt }, puzzles] = [state, []];
  const { warnings, fault } = await search("order", "generate", body, ({ puzzle }) => puzzles.push(puzzle));
  if (!puzzles.length) return fault;
  await inTurn(async () => {
    let show = () => open(puzzles[0]);
    try {
      show = keep(puzzles);
    } finally {
      // The first opens even if the browser cannot keep them.
      if (state.puzzle === before && state.tab === tab && state.attempt === attempt) await show();
      else notify(say("The new puzzle is among your levels."), "good", [say("Open"), () => inTurn(show)]);
    }
    const isPart = puzzles.length < (body.count ?? 1);
    const part = say("Only {made} of {count} were made.", { made: puzzles.length, count: body.count });
    if (isPart || warnings?.length) notify([isPart && part, fault, warnings?.[0]].filter(Boolean).join(" "), "bad");
    else if (notice && state.puzzle !== before) notify(notice);
    changed();
  });
}

$("order").onsubmit = async (event) => {
  event.preventDefault();
  const body = {
    robots: Number(order.robots.value),
    count: Number(order.count.value),
    options: valuesIn($("order-options")),
  };
  for (const key of ["kind", "size", "moves"]) body[key] = order[key].value.trim();
  body.wrong_turns = Number(order.wrong_turns.value);
  for (const key of ["unique", "trap_free", "ramp"]) body[key] = order[key].checked;
  if (!$("order-level").hidden) {
    const ticked = valuesIn($("order-tiles"));
    body.tiles = Object.keys(ticked).filter((name) => ticked[name]);
    body.lean = order.lean.checked;
    body.catching_goal = order.catching_goal.checked && !$("order-catching").hidden;
    body.symmetry = order.symmetry.value;
    body.like = order.like.value.trim();
  }
  setText("order-error", "");
  setText("order-error", (await generate(body)) ?? "");
};
