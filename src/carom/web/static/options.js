// A rule set's options as form fields: a box to tick, a number, or a choice.
import { html } from "./dom.js";
import { valueOf } from "./fields.js";
import { say } from "./words.js";

export function optionField({ name, label, help, most, choices }, value, onChange = () => {}) {
  const caption = html("span", {}, say(label));
  const isSwitch = most === undefined && !choices.length;
  let field = html("input", { type: "checkbox", checked: Boolean(value) });
  if (most !== undefined)
    field = html("input", { type: "number", min: 0, max: most, value: value ?? 0 });
  else if (!isSwitch) {
    field = html(
      "select",
      {},
      ...choices.map((choice) => html("option", { value: choice }, say(choice))),
    );
    field.value = value ?? choices[0];
  }
  field.dataset.option = name;
  field.onchange = ({ target }) => target.reportValidity() && onChange(name, settingOf(target));
  const parts = isSwitch ? [field, caption] : [caption, field];
  const element = html("label", { className: isSwitch ? "" : "field", title: say(help) }, ...parts);
  element.dataset.id = name;
  return element;
}

// An empty number counts as zero.
const settingOf = (field) => (field.value === "" ? 0 : valueOf(field));

export const valuesIn = (group) =>
  Object.fromEntries(
    [...group.querySelectorAll("[data-option]")].map((field) => [
      field.dataset.option,
      settingOf(field),
    ]),
  );

// The options that a puzzle has on, in words.
export const summaryOf = (options, puzzle) =>
  options
    .filter(({ name }) => puzzle[name])
    .map(
      ({ name, label }) =>
        say(label) + (puzzle[name] === true ? "" : `: ${say(String(puzzle[name]))}`),
    );
