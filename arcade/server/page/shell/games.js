// What the lobby and the players' pages both say of a game, and of skill at it.

import { h } from "./dom.js";
import { drawing } from "./icons.js";

/** @import {Child} from "./dom.js" */
/** @import {Game, Skill, Tally} from "../types.js" */

/** A skill that is less sure than this is provisional. */
const SURE = 110;

export class Games {
  /** @type {Game[]} */
  all = [];

  async load() {
    if (this.all.length === 0) this.all = (await fetched("/api/games")) ?? [];
  }

  /** @param {string} id */
  titleOf(id) {
    return this.all.find((game) => game.id === id)?.title ?? id;
  }

  /** @param {string} id */
  emblem(id) {
    const index = this.all.findIndex((game) => game.id === id);
    const path = this.all[index]?.emblem;
    return h(
      "span",
      { class: "emblem", "aria-hidden": "true", "--hue": 215 + 137 * index },
      path ? drawing(path, "") : id[0],
    );
  }

  /**
   * One of a list.
   * @param {string} id
   * @param {string} title
   * @param {string} remark
   * @param {Child[]} ends
   */
  row(id, title, remark, ...ends) {
    const facts = h("div", { class: "facts" }, h("b", {}, title), h("small", {}, remark));
    return h("li", { "aria-label": title }, this.emblem(id), facts, ...ends);
  }
}

/** @param {Skill} skill */
export const skillText = ({ rating, deviation }) =>
  `${Math.round(rating)}${deviation > SURE ? "?" : ""}`;

/** @param {Tally} tally */
export const tallyText = ({ wins, ties, losses }) =>
  `${wins}W ${losses}L${ties ? ` ${ties}T` : ""}`;

/** @param {string} path */
export async function fetched(path) {
  const answer = await fetch(path).catch(() => null);
  return answer?.ok ? answer.json() : null;
}
