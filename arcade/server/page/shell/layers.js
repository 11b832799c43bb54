// What lies over the lobby: a match, dialogs and toasts. Back takes the top layer away.

import { button, byId, h, make, render } from "./dom.js";
import { icon } from "./icons.js";
import { screenChanged } from "./taps.js";

/** @import {Child} from "./dom.js" */

const PASSING_MS = 6000;

/** @type {(() => void)[]} What Back does for each. Each has an entry in the browser's history. */
const layers = [];
let isTravelling = false;
let address = "/";
history.scrollRestoration = "manual";

/**
 * @param {() => void} onBack
 * @returns {() => void} Takes the layer away.
 */
export function addLayer(onBack) {
  layers.push(onBack);
  changed();
  return () => {
    if (layers.includes(onBack)) layers.splice(layers.indexOf(onBack), 1);
    changed();
  };
}

/** @param {string} path */
export function setAddress(path) {
  if (path === location.pathname + location.search + location.hash && path === address) return;
  address = path;
  queueMicrotask(matchHistory);
}

function changed() {
  screenChanged();
  queueMicrotask(matchHistory);
}

function matchHistory() {
  if (isTravelling) return;
  let depth = history.state?.depth ?? 0;
  isTravelling = depth > layers.length;
  if (isTravelling) return history.go(layers.length - depth);
  history.replaceState(history.state, "", address);
  while (depth < layers.length) history.pushState({ depth: ++depth }, "", address);
}

addEventListener("popstate", () => {
  // A link with a key has been pasted, which the page's start sees to.
  if (location.hash) return;
  if (!isTravelling && (history.state?.depth ?? 0) < layers.length) layers.at(-1)?.();
  isTravelling = false;
  queueMicrotask(matchHistory);
});

export class Dialog {
  /** @type {Set<Dialog>} */
  static #open = new Set();
  #removeLayer = addLayer(() => this.close());
  element = /** @type {HTMLDialogElement} */ (make(h("dialog")));
  /** @type {(() => void) | undefined} */
  onClose;
  /** @type {(() => void) | undefined} Opens a list anew, for a player who comes back from one of its rows. */
  reopen;

  /** Gives the way to the list that is open now, if one is. */
  static wayBack() {
    return [...Dialog.#open].find(({ reopen }) => reopen)?.reopen ?? (() => {});
  }

  static closeAll() {
    for (const dialog of Dialog.#open) dialog.close();
  }

  /**
   * @param {string} title
   * @param {Child[]} children
   */
  constructor(title, ...children) {
    this.title = title;
    this.element.setAttribute("aria-label", title);
    this.element.onclose = () => this.close();
    this.element.onclick = (event) => void (event.target === this.element && this.close());
    this.draw(...children);
    Dialog.#open.add(this);
    document.body.append(this.element);
    this.element.showModal();
  }

  get isOpen() {
    return Dialog.#open.has(this);
  }

  /** @param {Child[]} children */
  draw(...children) {
    const close = button(icon("close"), () => this.close(), {
      class: "bare close",
      "aria-label": "Close",
    });
    render(this.element, h("div", { class: "sheet" }, h("h2", {}, this.title), close, ...children));
  }

  close() {
    if (!Dialog.#open.delete(this)) return;
    this.element.close();
    this.element.remove();
    this.#removeLayer();
    this.onClose?.();
  }
}

/**
 * A dialog of buttons, each of which closes it.
 * @param {string} title
 * @param {([string, () => unknown] | false | undefined)[]} items
 * @param {Child[]} above
 */
export function menu(title, items, ...above) {
  /** @param {[string, () => unknown]} item */
  const row = ([label, act]) =>
    button(label, () => {
      dialog.close();
      act();
    });
  const dialog = new Dialog(
    title,
    ...above,
    h("div", { class: "menu" }, ...items.map((item) => item && row(item))),
  );
}

/**
 * @param {string} question
 * @param {Child} detail
 * @param {string} verb
 * @param {() => unknown} act
 */
export function confirmFirst(question, detail, verb, act) {
  const agree = () => {
    asked.close();
    act();
  };
  const cancel = button("Cancel", () => asked.close(), { autofocus: true });
  const buttons = h(
    "div",
    { class: "buttons ends" },
    cancel,
    button(verb, agree, { class: "primary" }),
  );
  const asked = new Dialog(question, h("div", {}, detail), buttons);
}

/**
 * For when the player has gone on, so that what they were told is out of date.
 * @param {string} kind A selector.
 */
export function clearToasts(kind = ".toast") {
  byId("toasts")
    .querySelectorAll(kind)
    .forEach((element) => element.remove());
}

/**
 * Says something that stays until it is put away.
 * @param {string} text
 * @param {boolean} isPassing Whether it holds only for a moment, and so goes by itself.
 */
export function toast(text, isPassing = false) {
  const toasts = byId("toasts");
  if ([...toasts.children].some((shown) => shown.textContent === text)) return;
  const close = button(icon("close"), () => element.remove(), {
    class: "bare",
    "aria-label": "Dismiss",
  });
  const element = make(
    h("div", { class: isPassing ? "toast passing" : "toast" }, h("p", {}, text), close),
  );
  toasts.append(element);
  if (isPassing) setTimeout(() => element.remove(), PASSING_MS);
}
