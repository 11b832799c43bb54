// A row of cards. They overlap where the row is too narrow for them.

import { button, h } from "../shell/dom.js";

/** @import {Card, Cards} from "../types.js" */

/** With more, a hand that can be played takes two rows on a phone. */
const MOST_IN_A_ROW = 7;

/**
 * @param {Cards} row
 * @param {boolean} frozen
 * @param {(line: string) => void} send
 */
export function cardsView({ title, cards }, frozen, send) {
  const isHand = cards.some(({ line }) => line !== null);
  const views = cards.map((card) => {
    const attributes = {
      class: `playing-card ${card.is_red ? "red" : ""} ${card.face === null ? "down" : ""}`,
      key: card.face,
    };
    const { line } = card;
    return line === null
      ? h(
          "span",
          { ...attributes, role: "img", "aria-label": card.name || "face down" },
          face(card),
        )
      : button([face(card), h("span", { class: "unseen" }, card.name)], () => send(line), {
          ...attributes,
          class: `${attributes.class} ${frozen || card.enabled ? "" : "barred"}`,
          off: frozen || !card.enabled,
        });
  });
  const columns = cards.length > MOST_IN_A_ROW ? Math.ceil(cards.length / 2) : cards.length;
  return h(
    "div",
    { class: `card-row ${isHand ? "held" : ""}`, role: "group", "aria-label": title },
    h("h2", {}, title),
    h("div", { "--columns": columns }, ...views),
  );
}

/**
 * The last sign stands under the rest, as on a card's corner.
 * @param {Card} card
 */
function face({ face }) {
  const [, rank, suit] = face?.match(/^(.+)([^\p{L}\p{N}])$/u) ?? ["", face, ""];
  return h("span", { "aria-hidden": "true" }, rank, h("i", {}, suit));
}
