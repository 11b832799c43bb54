// The players of a match, with their clocks.

import { h } from "../shell/dom.js";
import { nameView } from "../shell/name.js";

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
 * The viewer's own comes first. A table is on the screen, so of the others at it only those are
 * here who are missing or whose clock runs.
 * @param {Frame} frame
 * @param {number} elapsed Milliseconds since it came.
 */
export function players({ scene, update }, elapsed) {
  const near = update.seat ?? 0;
  const isTable = scene.players.length > 2;
  const badges = scene.players.map(
    ({ name, bot, rating, away, has_left, clock }, seat) =>
      (!isTable || seat === near || away || has_left || clock !== undefined) &&
      h(
        "div",
        { class: `player ${seat === near ? "mine" : "theirs"}` },
        h("b", {}, nameView(name)),
        h(
          "small",
          { class: (away || has_left) && "bad" },
          has_left ? "has left" : away ? "away" : (bot ?? String(rating ?? "")),
        ),
        clock !== undefined &&
          h(
            "span",
            { role: "timer", class: clock - elapsed < HURRY_MS && "bad" },
            clockText(clock - elapsed),
          ),
      ),
  );
  const inOrder = [...badges.slice(near), ...badges.slice(0, near)];
  return badges.length > 1 && h("div", { class: "players" }, ...inOrder);
}
