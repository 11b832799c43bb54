// What the server's owner can do to a name.

import { button, form, h } from "./dom.js";
import { Dialog, confirmFirst, menu, toast } from "./layers.js";
import { call, causeOf, request } from "./requests.js";
import { showInvitation } from "./share.js";

/** @import {View} from "./dom.js" */

const MOST_LISTED = 50;

/** @param {string} ownerKey */
export async function showNames(ownerKey) {
  /** @type {string[] | null} */
  const names = await request("/api/names", undefined, ownerKey);
  if (!names) return;
  /** @param {Event} event */
  const oninput = (event) =>
    dialog.draw(...body(/** @type {HTMLInputElement} */ (event.target).value));
  /** @type {(sought: string) => View[]} */
  const body = (sought) => {
    const found = names.filter((name) => name.toLowerCase().includes(sought.trim().toLowerCase()));
    const rows = found
      .slice(0, MOST_LISTED)
      .map((name) => button(name, () => showName(name, ownerKey)));
    return [
      h("p", { class: "faint" }, "Pick a name to hand it back, to rename it or to remove it."),
      h("input", {
        type: "search",
        "aria-label": "Find a name",
        placeholder: "Find a name",
        oninput,
      }),
      h("div", { class: "menu" }, ...rows),
    ];
  };
  /** @type {Dialog} */
  const dialog = new Dialog("The players", ...body(""));
}

/**
 * @param {string} name
 * @param {string} ownerKey
 */
function showName(name, ownerKey) {
  const handBack = async () => {
    const answer = await request("/api/names", { name }, ownerKey);
    if (answer) showInvitation({ name, key: answer.key });
  };
  const revoke = () =>
    confirmFirst(
      `Revoke ${name}'s keys?`,
      "All of their devices are signed out, until you hand the name back.",
      "Revoke",
      () => give({ order: "revoke", name }, ownerKey),
    );
  const forget = () =>
    confirmFirst(
      `Forget ${name}?`,
      "Their points, record, saves and keys are deleted, and their open matches end. Their opponents' results stay. This can't be undone.",
      "Forget",
      () => give({ order: "forget", name }, ownerKey),
    );
  menu(name, [
    ["Hand the name back", handBack],
    ["Rename", () => askNewName(name, ownerKey)],
    ["Revoke the keys", revoke],
    ["Forget the player", forget],
  ]);
}

/**
 * @param {string} name
 * @param {string} ownerKey
 */
function askNewName(name, ownerKey) {
  let isSent = false;
  /** @param {Record<string, string>} values */
  const rename = async ({ to }) => {
    if (isSent) return;
    isSent = true;
    const order = { order: "rename", name, to };
    const answer = await call("POST", "/api/orders", order, ownerKey);
    isSent = false;
    if (!answer?.ok) return dialog.draw(body(await causeOf(answer)));
    const { question, done } = await answer.json();
    if (done) return report(done);
    confirmFirst("Merge the two?", question, "Merge", () =>
      give({ ...order, merge: true }, ownerKey),
    );
  };
  /** @type {(error: string | null) => View} */
  const body = (error) =>
    form(
      rename,
      {},
      h(
        "label",
        { class: "stacked" },
        "The new name",
        h("input", { name: "to", required: true, autofocus: true, maxlength: 64 }),
      ),
      h("p", { class: "error", role: "alert" }, error),
      h("p", { class: "faint" }, "Their points, record, skill, saves and devices go with them."),
      h("div", { class: "buttons ends" }, h("button", { class: "primary" }, "Rename")),
    );
  /** @type {Dialog} */
  const dialog = new Dialog(`Rename ${name}`, body(null));
}

/**
 * @param {object} order
 * @param {string} ownerKey
 */
async function give(order, ownerKey) {
  const answer = await request("/api/orders", order, ownerKey);
  if (answer) report(answer.done);
}

/** @param {string} done */
function report(done) {
  Dialog.closeAll();
  toast(done);
}
