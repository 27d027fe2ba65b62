// Building the page. Text always goes in as text, never as markup.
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

export function setText(id, text) {
  if ($(id).textContent !== String(text)) $(id).textContent = text;
}

export const isTyping = (event) =>
  event.target.matches("textarea, select, input:not([type=checkbox])");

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
