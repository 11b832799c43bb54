// Asks before a line that would cost a match its points, or a player their daily challenge.

import { confirmFirst } from "../shell/layers.js";

/** @import {Scene} from "../types.js" */

const CHANGES = ["!undo", "!redo", "!hint", "!resign"];

/**
 * @param {Scene} scene
 * @param {string} line
 * @param {() => void} send Called at once where the line is free.
 */
export function askIfCostly(scene, line, send) {
  const asking = questionBefore(scene, line.trim().toLowerCase());
  if (scene.stake && asking) confirmFirst(asking.question, scene.stake, asking.verb, send);
  else send();
}

/**
 * @param {Scene} scene
 * @param {string} line
 */
function questionBefore({ replay, move_costs, undo_costs, actions }, line) {
  if (replay && line === "continue") return { question: "Play on from here?", verb: "Play on" };
  if (move_costs && (!line.startsWith("!") || CHANGES.includes(line)))
    return { question: "Play on from this save?", verb: "Play on" };
  if (line === "!hint" && actions.includes("hint"))
    return { question: "Take a hint?", verb: "Take the hint" };
  if (line === "!undo" && undo_costs)
    return { question: "Take the move back?", verb: "Take it back" };
  return null;
}
