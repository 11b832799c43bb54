// Saves: naming one, and the points at which one match was saved.

import { button, form, h } from "../shell/dom.js";
import { Dialog, confirmFirst } from "../shell/layers.js";

/** @import {Desk, Save, Scene} from "../types.js" */

/**
 * The saves of each match, with the one that has come furthest first.
 * @param {Save[]} saves Newest first.
 */
export function byMatch(saves) {
  /** @type {Map<string, Save[]>} */
  const matches = new Map();
  for (const save of saves) matches.set(save.match, [...(matches.get(save.match) ?? []), save]);
  return [...matches.values()].map((ofOne) =>
    ofOne.sort((a, b) => Number(b.autosave) - Number(a.autosave)),
  );
}

/**
 * @param {string} title
 * @param {Save[]} saves Of one match.
 * @param {Desk} desk
 */
export function showSaves(title, saves, desk) {
  /** @param {Save} save */
  const row = ({ name, autosave, progress, age, over, daily }) => {
    const label = autosave ? "Where you left it" : name;
    /** @param {boolean} replay */
    const open = (replay) => desk.go({ kind: "load", save: name, replay }, true);
    const remove = () => {
      dialog.close();
      desk.deleteSave(name);
    };
    const ask = () =>
      confirmFirst(
        autosave ? "Delete this match?" : `Delete ${name}?`,
        `${daily ? "It is your attempt at today's challenge, and you get no other. " : ""}This can't be undone.`,
        "Delete",
        remove,
      );
    return h(
      "li",
      { class: "stack", "aria-label": label },
      h("div", { class: "facts" }, h("b", {}, label), h("small", {}, `${progress} · ${age}`)),
      h(
        "div",
        { class: "buttons" },
        !over && button("Continue", () => open(false), { class: "tinted" }),
        button("Replay", () => open(true)),
        button("Delete", ask),
      ),
    );
  };
  const dialog = new Dialog(title, h("ul", { class: "stack" }, ...saves.map(row)));
}

/**
 * @param {Scene} scene
 * @param {(line: string) => void} send
 * @returns {(error: string | null) => void} Takes the answer to the line, if one was sent.
 */
export function askSaveName(scene, send) {
  const when = new Date().toLocaleString("en-GB", {
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
  });
  const offered =
    scene.save_name ??
    `${scene.title} ${when}`.replace(":", ".").replace(/[^\p{L}\p{M}\p{N} .-]/gu, "");
  let isSent = false;
  /** @param {Event} event */
  const onfocus = (event) => /** @type {HTMLInputElement} */ (event.target).select();
  /** @param {string | null} error */
  const body = (error) =>
    form(
      ({ name }) => {
        isSent = true;
        send(`!save ${name}`);
      },
      {},
      h(
        "label",
        { class: "stacked" },
        "Its name",
        h("input", { name: "name", value: offered, required: true, autofocus: true, onfocus }),
      ),
      h("p", { class: "error", role: "alert" }, error),
      h(
        "p",
        { class: "faint" },
        "Your match is kept anyway. A save is a point that you can go back to.",
      ),
      h("div", { class: "buttons ends" }, h("button", { class: "primary" }, "Save")),
    );
  const dialog = new Dialog("Save this match", body(null));
  return (error) => void (isSent && (error ? dialog.draw(body(error)) : dialog.close()));
}
