// Puzzles made to order. They are kept among the levels, and open only if still waited for.
import { $, refillChoices, setText } from "./dom.js";
import { keep } from "./levels.js";
import { optionField, valuesIn } from "./options.js";
import { search } from "./searches.js";
import { catalogue, changed, inTurn, notify, openAll, state, watch } from "./session.js";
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

// Returns why there is none, if that is so.
export async function generate(body) {
  const { puzzle: before, tab, attempt } = state;
  const { puzzles, warnings, fault } = await search("order", "generate", body);
  if (!puzzles) return fault;
  await inTurn(async () => {
    const keys = [];
    try {
      for (const puzzle of puzzles.toReversed()) keys.unshift(keep(puzzle));
    } finally {
      // They open even if the browser cannot keep them.
      const show = () => openAll(puzzles, keys.length === puzzles.length ? keys : []);
      if (state.puzzle === before && state.tab === tab && state.attempt === attempt) await show();
      else notify(say("The new puzzle is among your levels."), "good", [say("Open"), () => inTurn(show)]);
    }
    if (warnings.length) notify(warnings[0], "bad");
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
