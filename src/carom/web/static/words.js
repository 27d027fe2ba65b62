// What the page says. The source is in English, and the server has the translations.

let translations = new Map();

export function say(message, values = {}) {
  const text = translations.get(message) ?? message;
  return text.replace(/\{(\w+)\}/g, (field, name) => values[name] ?? field);
}

// Users' own names may be words of the page too, so only these contexts translate them.
const within = (context, text) => translations.get(`${context}\x04${text}`) ?? text;
export const nameOf = (robot) => within("robot", robot);
export function titleOf({ id }, isOwn = false) {
  const title = String(id ?? say("Puzzle"));
  return isOwn ? title : within("example", title);
}

export const countMoves = (n) => (n === 1 ? say("1 move") : say("{n} moves", { n }));
export const amountOf = (cost, priced) =>
  priced ? say("a cost of {cost}", { cost }) : countMoves(cost);
export const cellOf = ([row, col]) => say("row {row}, column {col}", { row, col });
export const placeOf = (cells) => cells.map(cellOf).join("; ");

export function describe({ robot, label, motions: [motion] }, withRobot) {
  let how = say(label);
  if (motion.about && motion.to.length === 2 && Array.isArray(motion.to[0])) {
    const about = cellOf(motion.about);
    how =
      motion.quarters < 0
        ? say("anticlockwise about {about}", { about })
        : say("clockwise about {about}", { about });
  }
  return withRobot ? `${nameOf(robot)} ${how}` : how;
}

export function setLanguage(language, words) {
  translations = new Map(Object.entries(words));
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-text]"))
    element.textContent = say(element.dataset.text);
  for (const element of document.querySelectorAll("[data-label]"))
    element.ariaLabel = say(element.dataset.label);
}
