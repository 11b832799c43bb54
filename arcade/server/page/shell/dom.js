// Drawing. A view is described anew each time, and only what differs is changed, so an element
// keeps its focus and stays under the finger. Text only ever becomes a text node, never markup.

/**
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>} Attributes
 *   One that starts with `--` is a CSS variable, and one with `on` a handler. Another `key` makes
 *   another element.
 * @typedef {{tag: string, attributes: Attributes, children: Child[]}} View
 * @typedef {View | Node | string | false | null | undefined} Child
 */

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Node, View>} */
const drawnFrom = new WeakMap();

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {View}
 */
export const h = (tag, attributes = {}, ...children) => ({ tag, attributes, children });

/**
 * Makes these the children of an element. One that is left out keeps its place.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, ...children) {
  children.forEach((child, index) => {
    const old = parent.childNodes[index];
    const next = nodeFor(child, old);
    // The old one may be a kept element, which has just moved into the new.
    if (old?.parentNode !== parent) parent.insertBefore(next, parent.childNodes[index] ?? null);
    else if (next !== old) old.replaceWith(next);
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/**
 * An element that its owner keeps, and that is never made over into another.
 * @param {View} view
 */
export function make(view) {
  const element = /** @type {HTMLElement} */ (nodeFor(view));
  drawnFrom.delete(element);
  return element;
}

/**
 * @param {Child} child
 * @param {Node} [old]
 * @returns {Node}
 */
function nodeFor(child, old) {
  if (child instanceof Node) return child;
  if (!child || typeof child === "string") {
    const text = child || "";
    return old instanceof Text && old.data === text ? old : new Text(text);
  }
  const before = old && drawnFrom.get(old);
  const isSame = before?.tag === child.tag && before.attributes.key === child.attributes.key;
  const element = /** @type {HTMLElement} */ (isSame ? old : blank(child.tag));
  const was = isSame ? before.attributes : {};
  for (const name of Object.keys({ ...was, ...child.attributes })) {
    if (was[name] !== child.attributes[name]) set(element, name, child.attributes[name]);
  }
  drawnFrom.set(element, child);
  render(element, ...child.children);
  return element;
}

/** @param {string} tag */
const blank = (tag) =>
  ["svg", "path"].includes(tag) ? document.createElementNS(SVG, tag) : document.createElement(tag);

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {Attributes[string]} value
 */
function set(element, name, value) {
  if (name === "key") return;
  if (name.startsWith("--")) element.style.setProperty(name, String(value ?? ""));
  else if (name.startsWith("on")) Object.assign(element, { [name]: value });
  else if (value === false || value === null || value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : String(value));
  if (name === "value" && element instanceof HTMLInputElement) element.value = String(value ?? "");
}

/**
 * One that is `off` can still hold the focus, so that a keyboard doesn't lose its place.
 * @param {Child | Child[]} label
 * @param {() => unknown} act
 * @param {Attributes} attributes
 */
export function button(label, act, { off, ...attributes } = {}) {
  const state = off ? { "aria-disabled": "true" } : { onclick: () => void act() };
  return h("button", { type: "button", ...state, ...attributes }, ...[label].flat());
}

/**
 * @param {(values: Record<string, string>) => unknown} act Takes the fields by their names.
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function form(act, attributes, ...children) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const fields = new FormData(/** @type {HTMLFormElement} */ (event.target));
    /** @type {Record<string, string>} */
    const values = {};
    fields.forEach((value, name) => (values[name] = String(value).trim()));
    act(values);
  };
  return h("form", { onsubmit, ...attributes }, ...children);
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Has a screen reader say something.
 * @param {string} text
 */
export function announce(text) {
  byId("announcer").replaceChildren(make(h("p", {}, text)));
}

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);
