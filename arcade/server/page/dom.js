// Building elements. Text only ever becomes a text node, so no name can be markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined>} attributes
 *   One that starts with `--` is a CSS variable.
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) continue;
    if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @param {Child} label
 * @param {() => void} act
 * @param {Parameters<typeof h>[1]} attributes
 */
export function button(label, act, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", act);
  return element;
}

/**
 * @param {() => void} act
 * @param {Child[]} children
 */
export function form(act, ...children) {
  const element = h("form", {}, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
  return element;
}

/**
 * Opens a modal dialog, which is removed when it closes.
 * @param {string} title
 * @param {Child[]} children
 */
export function dialog(title, ...children) {
  const element = h("dialog", { "aria-label": title }, h("h2", {}, title), ...children);
  element.append(button("×", () => element.close(), { class: "close", "aria-label": "Close" }));
  element.addEventListener("close", () => element.remove());
  document.body.append(element);
  element.showModal();
  return element;
}

/**
 * @param {string} question
 * @param {string} verb
 * @param {() => void} act
 */
export function confirmFirst(question, verb, act) {
  const agree = () => {
    asked.close();
    act();
  };
  const cancel = button("Cancel", () => asked.close());
  const buttons = h("div", { class: "buttons" }, cancel, button(verb, agree, { class: "primary" }));
  const asked = dialog(question, buttons);
}

/**
 * Has a screen reader say something.
 * @param {string} text
 */
export function announce(text) {
  document.getElementById("announcer")?.replaceChildren(h("p", {}, text));
}
