// What a player presses: buttons, a keyboard of letters, or a keypad.

import { button, capitalized, h } from "../shell/dom.js";
import { whileHeld } from "../shell/gestures.js";
import { drawing } from "../shell/icons.js";

/** @import {Choice, Choices, Key} from "../types.js" */
/**
 * @typedef {object} Hands
 * @property {(choice: Choice) => void} choose
 * @property {(key: Key) => void} press
 * @property {(key: Key) => boolean} takes Whether a key of the keypad works now.
 * @property {boolean} isTimed Whether the match runs in real time.
 * @property {string[]} pending The lines that are on their way.
 */

const MOST_LARGE = 6;
/** A longer word is broken, since its button would be wider than a phone. */
const LONGEST_WHOLE_WORD = 24;
/** @type {Record<string, string | undefined>} Each key that steers, with the arrow that it stands for. */
const STEERING = Object.fromEntries(
  ["↑←↓→", "wasd", "ijkl", "tfgh"].flatMap((keys) => [...keys].map((key, at) => [key, "↑←↓→"[at]])),
);
const PLACES = { "↑": "up", "←": "left", "↓": "down", "→": "right" };

/** @param {Choices} choices */
export const isKeyboard = ({ items }) =>
  items.length > MOST_LARGE && items.every(({ label }) => /^\p{L}$/u.test(label));

/**
 * @param {Choices} choices
 * @param {Hands} hands
 */
export function choicesView(choices, hands) {
  const { items, keypad, frozen } = choices;
  if (keypad) return keypadView(keypad.rows, frozen, hands);
  if (items.some(({ key, line }) => key === "←" || line.startsWith("@")))
    return padView(choices, hands);
  const kind = isKeyboard(choices) ? "keyboard" : items.length > MOST_LARGE ? "many" : "few";
  const buttons = items.map((choice) => {
    const { label, line, key, tone, emblem, enabled, primary } = choice;
    const content = [
      emblem && kind === "few" && drawing(emblem, ""),
      // Turkish has two small letters for I, and German none for a capital ß.
      kind === "keyboard" && items.some((other) => /[ıß]/.test(other.label))
        ? label
        : capitalized(label),
      key && key !== label && h("kbd", { "aria-hidden": "true" }, key),
    ];
    const classes = [tone, primary && "primary", hands.pending.includes(line) && "pending"];
    return button(content, () => hands.choose(choice), {
      class: classes.filter(Boolean).join(" "),
      off: frozen || !enabled,
    });
  });
  const words = items.flatMap(({ label }) => label.split(" "));
  const longest = Math.min(LONGEST_WHOLE_WORD, Math.max(0, ...words.map(({ length }) => length)));
  return h("div", { class: `choices ${kind}`, "--longest": longest }, ...buttons);
}

/**
 * Arrows in a cross, with any other buttons around them. Each acts when it is touched, and not when
 * it is let go.
 * @param {Choices} choices
 * @param {Hands} hands
 */
function padView({ items, frozen }, hands) {
  const buttons = items.map((choice) => {
    const { label, line, key, tone, enabled, primary } = choice;
    const arrow = (line.startsWith("@") || Object.hasOwn(PLACES, key ?? "")) && STEERING[key ?? ""];
    const place = arrow && PLACES[/** @type {keyof PLACES} */ (arrow)];
    const act = () => void (frozen || !enabled || hands.choose(choice));
    const repeats = hands.isTimed && arrow && arrow !== "↑";
    return h(
      "button",
      {
        type: "button",
        class: [tone, place, primary && "primary"].filter(Boolean).join(" "),
        "aria-label": capitalized(label),
        "aria-disabled": (frozen || !enabled) && "true",
        onpointerdown: () => (repeats ? whileHeld(act) : act()),
        // A key or a screen reader clicks without a pointer.
        onclick: (/** @type {MouseEvent} */ event) => event.detail === 0 && act(),
      },
      arrow && label.toLowerCase() === place ? arrow : capitalized(label),
      key && key !== arrow && h("kbd", { "aria-hidden": "true" }, key),
    );
  });
  return h("div", { class: "choices pad repeats" }, ...buttons);
}

/**
 * @param {Key[][]} rows
 * @param {boolean} frozen
 * @param {Hands} hands
 */
function keypadView(rows, frozen, hands) {
  const columns = Math.max(...rows.map((row) => row.length));
  // A mouse leaves the focus where it is, so that Enter doesn't press the last key again.
  const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
  const keys = rows.flatMap((row) =>
    row.map((key, index) =>
      button(
        [h("span", { "aria-hidden": "true" }, key.label), h("span", { class: "unseen" }, key.name)],
        () => hands.press(key),
        {
          class: key.press === "enter" ? "primary" : `${key.press} ${key.tone}`,
          "--span": index === row.length - 1 ? columns - index : 1,
          off: frozen || !hands.takes(key),
          onmousedown,
        },
      ),
    ),
  );
  return h("div", { class: "keypad repeats", "--columns": columns }, ...keys);
}
