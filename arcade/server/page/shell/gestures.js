// A long press, a swipe and a held button. Phones don't agree on an event for any of them.

const LONG_PRESS_MS = 450;
const STILL_PX = 10;
const SWIPE_PX = 24;
const FIRST_REPEAT_MS = 200;
const REPEAT_MS = 60;

/**
 * Takes the right button too. The click that ends a long press is dropped.
 * @param {HTMLElement} element
 * @param {() => boolean} isWanted
 * @param {(event: MouseEvent) => void} act
 */
export function onLongPress(element, isWanted, act) {
  let [timer, isDone, isTouch, x, y] = [0, false, false, 0, 0];
  const cancel = () => clearTimeout(timer);
  element.addEventListener("pointerdown", (event) => {
    cancel();
    [isDone, isTouch, x, y] = [false, event.pointerType !== "mouse", event.clientX, event.clientY];
    const finish = () => {
      isDone = true;
      act(event);
    };
    if (isTouch && isWanted()) timer = window.setTimeout(finish, LONG_PRESS_MS);
  });
  element.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (Math.hypot(clientX - x, clientY - y) > STILL_PX) cancel();
  });
  element.addEventListener("pointerup", cancel);
  element.addEventListener("pointercancel", cancel);
  element.addEventListener("click", (event) => isDone && event.stopImmediatePropagation(), true);
  element.addEventListener("contextmenu", (event) => {
    if (!isWanted()) return;
    event.preventDefault();
    if (!isTouch) act(event);
  });
}

/**
 * It acts as soon as the finger has come far enough. Where it `repeats`, a finger that goes on makes
 * further swipes, except upward, which turns a piece.
 * @param {HTMLElement} element
 * @param {() => boolean} repeats
 * @param {(arrow: string) => void} act
 */
export function onSwipe(element, repeats, act) {
  /** @type {{x: number, y: number, last?: string} | null} */
  let from = null;
  element.addEventListener(
    "pointerdown",
    (event) => (from = { x: event.clientX, y: event.clientY }),
  );
  element.addEventListener("pointermove", ({ clientX: x, clientY: y, buttons }) => {
    if (!from || buttons === 0) return;
    const [across, down] = [x - from.x, y - from.y];
    if (Math.hypot(across, down) < SWIPE_PX) return;
    const arrow =
      Math.abs(across) > Math.abs(down) ? (across < 0 ? "←" : "→") : down < 0 ? "↑" : "↓";
    if (arrow !== "↑" || from.last !== arrow) act(arrow);
    from = repeats() ? { x, y, last: arrow } : null;
  });
}

/**
 * Acts at once, and then again and again until the finger or the mouse's button is lifted.
 * @param {() => void} act
 */
export function whileHeld(act) {
  let timer = window.setTimeout(function again() {
    act();
    timer = window.setTimeout(again, REPEAT_MS);
  }, FIRST_REPEAT_MS);
  for (const end of ["pointerup", "pointercancel", "blur"])
    addEventListener(end, () => clearTimeout(timer), { once: true });
  act();
}
