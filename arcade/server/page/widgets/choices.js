// What a player presses: buttons, a keyboard of letters, or a keypad.

import { button, capitalized, h } from "../shell/dom.js";
import { drawing } from "../shell/icons.js";

/** @import {Choice, Choices, Key} from "../types.js" */
/**
 * @typedef {object} Hands
 * @property {(choice: Choice) => void} choose
 * @property {(key: Key) => void} press
 * @property {(key: Key) => boolean} takes Whether a key of the keypad works now.
 * @property {string[]} pending The lines that are on their way.
 */

const MOST_LARGE = 6;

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
  return h("div", { class: `choices ${kind}` }, ...buttons);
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
          class: key.press === "enter" ? "primary" : key.press,
          "--span": index === row.length - 1 ? columns - index : 1,
          off: frozen || !hands.takes(key),
          onmousedown,
        },
      ),
    ),
  );
  return h("div", { class: "keypad repeats", "--columns": columns }, ...keys);
}
