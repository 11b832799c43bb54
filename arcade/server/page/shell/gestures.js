// A long press and a swipe. Phones don't agree on an event for either.

const LONG_PRESS_MS = 450;
const STILL_PX = 10;
const SWIPE_PX = 30;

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
 * @param {HTMLElement} element
 * @param {(arrow: string) => void} act
 */
export function onSwipe(element, act) {
  let [x, y] = [0, 0];
  element.addEventListener("pointerdown", (event) => ([x, y] = [event.clientX, event.clientY]));
  element.addEventListener("pointerup", ({ clientX, clientY }) => {
    const [across, down] = [clientX - x, clientY - y];
    if (Math.hypot(across, down) < SWIPE_PX) return;
    if (Math.abs(across) > Math.abs(down)) act(across < 0 ? "←" : "→");
    else act(down < 0 ? "↑" : "↓");
  });
}
