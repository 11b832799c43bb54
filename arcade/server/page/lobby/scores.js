// A game's high scores, each with its replay.

import { button, h } from "../shell/dom.js";
import { Dialog } from "../shell/layers.js";

/** @import {Desk, ScoreTable} from "../types.js" */

/**
 * @param {string} title The game's.
 * @param {ScoreTable[]} tables
 * @param {Desk} desk
 */
export function showScores(title, tables, desk) {
  /** @param {ScoreTable} table */
  const list = ({ rules, unit, rows }) => [
    h("h3", {}, rules),
    h(
      "ul",
      { class: "panel" },
      ...rows.map(({ place, name, score, id }) =>
        h(
          "li",
          {},
          h("div", { class: "facts" }, `${place}. ${name}`),
          h("b", {}, `${score}${unit}`),
          id !== null &&
            button("Replay", () => desk.go({ kind: "replay", id }, false), { class: "tinted" }),
        ),
      ),
    ),
  ];
  const none =
    tables.length === 0 && h("p", {}, "There is no high score yet. Practice doesn't count.");
  const dialog = new Dialog(`${title}: high scores`, none, ...tables.flatMap(list));
  dialog.reopen = () => showScores(title, tables, desk);
}
