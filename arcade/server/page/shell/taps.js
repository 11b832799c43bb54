// A click counts only for the screen that it was made on. This drops a press under which the screen
// has changed, and the second half of a double click whose first half has changed it.

const DOUBLE_TAP_MS = 350;
const DOUBLE_CLICK_MS = 500;
const FINGER_PX = 24;

let changes = 0;
let press = { changes, isTouch: false, isUsed: true };
let last = { changes, time: 0, x: 0, y: 0 };

/** Notes that what is under the finger may now mean something else. */
export function screenChanged() {
  changes += 1;
}

/** @param {MouseEvent} event */
function isStray(event) {
  // A key makes a click without a count, and some buttons are meant to be pressed in a row.
  if (event.detail === 0 || /** @type {Element} */ (event.target).closest(".repeats")) return false;
  const since = event.timeStamp - last.time;
  const isSecond = press.isTouch
    ? since < DOUBLE_TAP_MS &&
      Math.hypot(event.clientX - last.x, event.clientY - last.y) < FINGER_PX
    : since < DOUBLE_CLICK_MS && event.detail > 1;
  // A screen reader's click has no press of its own.
  return (!press.isUsed && press.changes !== changes) || (isSecond && last.changes !== changes);
}

addEventListener(
  "pointerdown",
  (event) => (press = { changes, isTouch: event.pointerType !== "mouse", isUsed: false }),
  true,
);
addEventListener(
  "click",
  (event) => {
    if (isStray(event)) {
      event.stopPropagation();
      event.preventDefault();
    } else {
      last = { changes, time: event.timeStamp, x: event.clientX, y: event.clientY };
    }
    press.isUsed = true;
  },
  true,
);
