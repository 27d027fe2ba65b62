// Redrawing a group of controls in place. They are updated and not swapped, since a browser drops
// a click, a press of Space or an open list if its control leaves the page meanwhile.
import { html } from "./dom.js";
import { setValue, valueOf } from "./fields.js";

// An element with a `data-id` stands for that one thing, and is never turned into another.
const canBecome = (node, model) => node.nodeName === model.nodeName && node.dataset?.id === model.dataset?.id;

function updateAttributes(element, model) {
  for (const name of element.getAttributeNames()) if (!model.hasAttribute(name)) element.removeAttribute(name);
  for (const { name, value } of model.attributes) {
    if (name === "style") element.style.cssText = value; // The page's security policy bars the attribute.
    else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

function update(node, model) {
  if (node instanceof Text) {
    if (node.data !== model.data) node.data = model.data;
    return;
  }
  const value = valueOf(model);
  updateAttributes(node, model);
  updateChildren(node, [...model.childNodes]);
  Object.assign(node, { onclick: model.onclick, onchange: model.onchange });
  if (node.matches("input, select")) setValue(node, value);
}

function updateChildren(parent, models) {
  const nodes = [...parent.childNodes];
  for (const [place, model] of models.entries()) {
    const node = nodes[place];
    if (!node) parent.append(model);
    else if (canBecome(node, model)) update(node, model);
    else node.replaceWith(model);
  }
  for (const node of nodes.slice(models.length)) node.remove();
}

// If the control with the keyboard's focus has to go, the one at its place gets the focus.
export function refill(group, models) {
  const controls = () => [...group.querySelectorAll("button, input, select")];
  const focused = controls().indexOf(document.activeElement);
  updateChildren(group, models);
  if (!group.contains(document.activeElement)) controls()[focused]?.focus();
}

// Choices are [value, label]. The one that was chosen stays so, if it is still there.
export function refillChoices(select, choices, value = select.value) {
  refill(select, choices.map(([own, label]) => html("option", { value: own }, label)));
  select.selectedIndex = Math.max(0, choices.findIndex(([own]) => String(own) === String(value)));
}
