// A player's name on one line.

import { h } from "./dom.js";

/**
 * Where it doesn't fit, its last word is the last to be cut, since that tells namesakes apart.
 * @param {string} name
 */
export function nameView(name) {
  const parts = name.match(/^(.+)( \S+)$/u)?.slice(1) ?? [name];
  return h("span", { class: "name", title: name }, ...parts.map((part) => h("span", {}, part)));
}
