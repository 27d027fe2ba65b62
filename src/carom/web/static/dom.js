// Building the page. Text always goes in as text, never as markup.
import { put } from "./store.js";
import { nameOf } from "./words.js";

export const $ = (id) => document.getElementById(id);

export function html(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

// Swaps a group's controls, and keeps the keyboard's focus at the same place among them.
export function refill(group, children) {
  const focused = [...group.querySelectorAll("button, input, select")].indexOf(
    document.activeElement,
  );
  group.replaceChildren(...children);
  group.querySelectorAll("button, input, select")[focused]?.focus();
}

export function setText(id, text) {
  if ($(id).textContent !== String(text)) $(id).textContent = text;
}

export const isTyping = (event) =>
  event.target.matches("textarea, select, input:not([type=checkbox])");

// What is typed into the field is a note in the store, under the field's id unless it has a name.
export function keepText(field, onFault, name = field.id) {
  field.addEventListener("input", () => {
    try {
      put("note", name, { text: field.value });
    } catch (error) {
      onFault(error);
    }
  });
}

// Choices are [value, label]. The one that was chosen stays so, if it is still there.
export function refillChoices(select, choices, value = select.value) {
  select.replaceChildren(...choices.map(([value, label]) => html("option", { value }, label)));
  select.selectedIndex = Math.max(0, choices.findIndex(([own]) => String(own) === String(value)));
}

export function discButton({ name, color, letter, ink }, ariaPressed, onclick) {
  const properties = { className: "disc", title: name, ariaLabel: nameOf(name), ariaPressed };
  const button = html("button", { ...properties, onclick }, letter);
  Object.assign(button.style, { background: color, color: ink });
  return button;
}

// The address of an SVG, for an image.
const pictures = new Map();
export function picture(data) {
  if (!pictures.has(data))
    pictures.set(data, URL.createObjectURL(new Blob([data], { type: "image/svg+xml" })));
  return pictures.get(data);
}

export function download(data, name) {
  const href = URL.createObjectURL(new Blob([data]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// The letter on the key. A layout without Latin letters, such as the Korean, goes by its place.
export const letterOf = ({ key, code }) =>
  (/^[a-z]$/i.test(key) ? key : code.match(/^Key(.)$/)?.[1])?.toLowerCase();
