// A row of cards or dice. Cards overlap where the row is too narrow for them.

import { button, h } from "../shell/dom.js";

/** @import {Card, Cards} from "../types.js" */

/** With more, a hand that can be played takes two rows on a phone. */
const MOST_IN_A_ROW = 7;
/** @type {Record<string, number[] | undefined>} Each face's pips, as places in a square of nine. */
const PIPS = {
  1: [4],
  2: [2, 6],
  3: [2, 4, 6],
  4: [0, 2, 6, 8],
  5: [0, 2, 4, 6, 8],
  6: [0, 2, 3, 5, 6, 8],
};

/**
 * @param {Cards} row
 * @param {boolean} frozen
 * @param {(line: string) => void} send
 */
export function cardsView({ title, cards }, frozen, send) {
  const isHand = cards.some(({ line }) => line !== null);
  const views = cards.map((card) => {
    if (card.is_die) return die(card);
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
    {
      class: `card-row ${isHand ? "held" : ""} ${cards[0]?.is_die ? "dice" : ""}`,
      role: title ? "group" : null,
      "aria-label": title || null,
    },
    title && h("h2", {}, title),
    h("div", { "--columns": columns, "--covered": cards.length - 1 }, ...views),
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

/** @param {Card} card */
function die({ face, name, is_red }) {
  const pips = PIPS[name]?.map((at) => `M${3 + 3 * (at % 3)} ${3 + 3 * Math.floor(at / 3)}h0`);
  return h(
    "span",
    {
      class: `die ${face === null ? "down" : ""} ${is_red ? "counts" : ""}`,
      role: "img",
      "aria-label": name || "hidden",
    },
    pips ? h("svg", { viewBox: "0 0 12 12" }, h("path", { d: pips.join("") })) : name,
  );
}
