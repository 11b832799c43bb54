// The players of a match, with their clocks.

import { h } from "../shell/dom.js";

/** @import {Frame} from "../types.js" */

const HURRY_MS = 10_000;

/** @param {number} milliseconds */
export function clockText(milliseconds) {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  if (seconds >= 2 * 86_400) return `${Math.round(seconds / 86_400)} days`;
  if (seconds >= 2 * 3600) return `${Math.round(seconds / 3600)} hours`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * The viewer's own comes first.
 * @param {Frame} frame
 * @param {number} elapsed Milliseconds since it came.
 */
export function players({ scene, update }, elapsed) {
  const near = update.seat ?? 0;
  const badges = scene.players.map(({ name, bot, rating, away, clock }, seat) =>
    h(
      "div",
      { class: `player ${seat === near ? "mine" : "theirs"}` },
      h("b", {}, name),
      h("small", { class: away && "bad" }, away ? "away" : (bot ?? String(rating ?? ""))),
      clock !== undefined &&
        h(
          "span",
          { role: "timer", class: clock - elapsed < HURRY_MS && "bad" },
          clockText(clock - elapsed),
        ),
    ),
  );
  return badges.length > 1 && h("div", { class: "players" }, ...(near ? badges.reverse() : badges));
}
