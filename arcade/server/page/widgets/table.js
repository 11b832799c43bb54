// The players around a table. The others sit along the top, and the viewer below them.

import { cardsView } from "./cards.js";
import { h } from "../shell/dom.js";
import { nameView } from "../shell/name.js";

/** @import {Sitter} from "../types.js" */

/** @param {Sitter[]} sitters The viewer comes last. */
export function playersView(sitters) {
  const places = sitters.map(({ name, tone, sign, note, is_due, cards }) =>
    h(
      "div",
      {
        class: `sitter ${is_due ? "due" : ""}`,
        role: "group",
        "aria-label": name,
      },
      h("b", { class: tone }, h("span", { "aria-hidden": "true" }, sign), nameView(name)),
      h("small", {}, note, is_due && h("span", { class: "unseen" }, ", to move")),
      cards && cardsView({ ...cards, title: "" }, true, () => {}),
    ),
  );
  const hasDice = sitters.some(({ cards }) => cards?.cards[0]?.is_die);
  return h(
    "div",
    { class: hasDice ? "around with-dice" : "around" },
    h("div", {}, ...places.slice(0, -1)),
    h("div", {}, places.at(-1)),
  );
}
