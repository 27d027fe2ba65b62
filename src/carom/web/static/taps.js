// A double tap on something that is marked `once` acts once.
// The first tap often puts another control under the finger, so the second is dropped wherever it lands.
const [MILLISECONDS, PIXELS] = [400, 24];
const ONCE = '.once, [data-tab="table"] #board';

let first = null;
let isDropping = false;

function isSecondTap({ timeStamp, clientX, clientY }) {
  const isSoon = first && timeStamp - first.timeStamp < MILLISECONDS;
  return Boolean(isSoon) && Math.hypot(clientX - first.clientX, clientY - first.clientY) < first.reach;
}

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener("pointerdown", (event) => (isDropping = isSecondTap(event)) && drop(event), true);
addEventListener("keydown", () => (isDropping = false), true);
addEventListener(
  "click",
  (event) => {
    if (isDropping) return (isDropping = false), drop(event);
    const { timeStamp, clientX, clientY, target, isTrusted } = event;
    const reach = target.closest("#board") ? PIXELS / 3 : PIXELS; // A board's cells lie close together.
    if (isTrusted) first = target.closest(ONCE) && { timeStamp, clientX, clientY, reach };
  },
  true,
);
