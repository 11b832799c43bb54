// A link, with its QR code and the ways to pass it on.

import { announce, button, h } from "./dom.js";
import { Dialog } from "./layers.js";
import { request } from "./requests.js";

/**
 * @param {string} link
 * @param {string} code The address of its QR code. That of a room is the default.
 */
export function sharing(link, code = `${new URL(link).pathname}/qr.svg`) {
  return h(
    "div",
    { class: "sharing" },
    h("img", { src: code, alt: "The link's QR code" }),
    copyable(
      "The link",
      link,
      button("Share", () => share(link)),
    ),
  );
}

/**
 * @param {string} label
 * @param {string} text
 * @param {import("./dom.js").Child[]} more Other buttons.
 */
export function copyable(label, text, ...more) {
  /** @param {Event} event */
  const onfocus = (event) => /** @type {HTMLInputElement} */ (event.target).select();
  return h(
    "div",
    { class: "copyable" },
    text.includes("\n")
      ? h(
          "textarea",
          { readonly: true, rows: text.split("\n").length + 1, "aria-label": label, onfocus },
          text,
        )
      : h("input", { readonly: true, value: text, "aria-label": label, onfocus }),
    h("div", { class: "buttons" }, h("button", { type: "button", onclick: copy }, "Copy"), ...more),
  );
}

/** @param {Event} event */
function copy(event) {
  const pressed = /** @type {HTMLElement} */ (event.currentTarget);
  const box = pressed.closest(".copyable")?.firstElementChild;
  /** @type {HTMLInputElement} */ (box).select();
  // `navigator.clipboard` is missing over plain HTTP, which is how a local network is served.
  pressed.textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
  pressed.focus();
  announce(pressed.textContent);
  setTimeout(() => (pressed.textContent = "Copy"), 2000);
}

/** @param {string} link */
export function share(link) {
  // Closing the system's sheet counts as a failure.
  if (navigator.share) return navigator.share({ title: "Arcade", url: link }).catch(() => {});
  const message = matchMedia("(pointer: coarse)").matches ? "sms:?&body=" : "mailto:?body=";
  open(message + encodeURIComponent(link));
}

/**
 * Shows the link that signs another device in.
 * @param {{name: string, key?: string}} holder Without a key, it is the one in this browser's cookie.
 */
export async function showInvitation(holder) {
  const answer = await request("/api/invitation", holder);
  if (!answer) return;
  const code = `data:image/svg+xml,${encodeURIComponent(answer.qr)}`;
  const warning = `Whoever opens this link plays as ${holder.name}, so show it to nobody else.`;
  new Dialog(`Sign in as ${holder.name}`, h("p", {}, warning), sharing(answer.link, code));
}
