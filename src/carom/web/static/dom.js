// Building the page. Text always goes in as text, never as markup.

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

// A browser may refuse storage, which costs only the convenience.
export function stored(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(`carom ${key}`, value);
    return localStorage.getItem(`carom ${key}`);
  } catch {
    return null;
  }
}
