// Line drawings: a game's own, and the page's icons. All are SVG paths on a grid of 48 by 48.

import { h } from "./dom.js";

const ICONS = {
  back: "M30 10 16 24l14 14",
  next: "M18 10l14 14-14 14",
  close: "M13 13l22 22M35 13 13 35",
  more: "M9 14h30M9 24h30M9 34h30",
  options:
    "M8 15h18M36 15h4M8 33h4M22 33h18M26 15a5 5 0 1 0 10 0 5 5 0 1 0-10 0M12 33a5 5 0 1 0 10 0 5 5 0 1 0-10 0",
  player: "M16 16a8 8 0 1 0 16 0 8 8 0 1 0-16 0M9 41c2-13 28-13 30 0",
  undo: "M17 10 8 19l9 9M8 19h21a10 10 0 0 1 0 20h-9",
  redo: "M31 10l9 9-9 9M40 19H19a10 10 0 0 0 0 20h9",
  hint: "M18 35c0-6-6-8-6-16a12 12 0 0 1 24 0c0 8-6 10-6 16H18M20 42h8",
  save: "M13 7h22v34l-11-8-11 8V7",
  resign: "M12 42V7M12 9h26l-6 8 6 8H12",
  replay: "M9 24a15 15 0 1 0 5-11M12 5v9h9M21 18v12l10-6-10-6",
  rules: "M17 18c0-9 14-9 14 0 0 5-7 5-7 11M24 37v1",
  play: "M16 10v28l22-14z",
  pause: "M17 11v26M31 11v26",
  cup: "M15 7h18v12a9 9 0 0 1-18 0zM15 11H8c0 7 3 10 8 11M33 11h7c0 7-3 10-8 11M24 28v12M16 41h16",
};

/** @typedef {keyof typeof ICONS} Icon */

/**
 * A stroke that is new draws itself.
 * @param {string} path
 * @param {string} kind
 */
export function drawing(path, kind) {
  const strokes = path.split(/(?=M)/).map((d) => {
    return h("path", { d, key: d, pathLength: 1, class: /z\s*$/i.test(d) && "closed" });
  });
  return h("svg", { class: kind, viewBox: "0 0 48 48", "aria-hidden": "true" }, ...strokes);
}

/** @param {Icon} name */
export const icon = (name) => drawing(ICONS[name], "icon");
