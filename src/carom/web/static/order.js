// A puzzle made to order. It is kept among the levels, and opens only if it is still waited for.
import { $, refillChoices, setText } from "./dom.js";
import { keep } from "./levels.js";
import { optionField, valuesIn } from "./options.js";
import { search } from "./searches.js";
import { catalogue, changed, inTurn, notify, open, state, watch } from "./session.js";
import { say } from "./words.js";

const order = $("order").elements;

function fillOrder(settings) {
  const kind = catalogue.kinds.find(({ name }) => name === order.kind.value);
  const rules = catalogue.rule_sets.find(({ name }) => name === kind.rules);
  const field = (option) => optionField(option, (settings ?? kind.settings)[option.name]);
  $("order-options").replaceChildren(...rules.options.map(field));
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
  const { puzzles, fault } = await search("order", "generate", body);
  if (!puzzles) return fault;
  await inTurn(async () => {
    const [puzzle] = puzzles;
    const isAwaited = state.puzzle === before && state.tab === tab && state.attempt === attempt;
    if (isAwaited) await open(puzzle);
    const key = keep(puzzle);
    if (isAwaited) state.key = key;
    else {
      const offer = [say("Open"), () => inTurn(() => open(puzzle, { key }))];
      notify(say("The new puzzle is among your levels."), "good", offer);
    }
    changed();
  });
}

$("order").onsubmit = async (event) => {
  event.preventDefault();
  const body = {
    robots: Number(order.robots.value),
    unique: order.unique.checked,
    trap_free: order.trap_free.checked,
    options: valuesIn($("order-options")),
  };
  for (const key of ["kind", "size", "moves"]) body[key] = order[key].value.trim();
  setText("order-error", "");
  setText("order-error", (await generate(body)) ?? "");
};
