// The dialogs about who is playing: signing in and out, and taking a name to another device.

import { button, form, h } from "./dom.js";
import { Dialog, confirmFirst, menu, toast } from "./layers.js";
import { copyable, sharing } from "./share.js";
import { browser } from "./storage.js";

/** @import {Account} from "./account.js" */

const MOST_LISTED = 50;
const NOT_KEPT =
  "This browser stores nothing, so it will forget your name's key. To keep the name, tap it in the lobby and copy its link.";

export class Names {
  /** @type {{dialog: Dialog, draw: (error: string | null) => void, then?: () => void, isSent?: boolean} | null} */
  #asking = null;

  /**
   * @param {Account} account
   * @param {() => void} reconnect
   */
  constructor(account, reconnect) {
    this.account = account;
    this.reconnect = reconnect;
  }

  get isAsking() {
    return Boolean(this.#asking?.dialog.isOpen);
  }

  /**
   * @param {() => void} [then] What to do once signed in.
   * @param {(() => void) | false} [watch] What to do for someone who only watches.
   */
  ask(then, watch) {
    /** @type {(name: string, pasted?: string) => void} */
    const signIn = (name, pasted) => {
      this.account.want(name, pasted?.match(/key=([\w-]+)/)?.[1] ?? (pasted || undefined));
      if (this.#asking) this.#asking.isSent = true;
      this.reconnect();
    };
    const others = this.account.names().filter((name) => name !== this.account.player?.name);
    const typed = { autocapitalize: "off", autocomplete: "off", spellcheck: "false" };
    /** @param {string | null} error */
    const body = (error) =>
      form(
        ({ name, key }) => signIn(name, key),
        {},
        others.length > 0 &&
          h(
            "div",
            { class: "buttons" },
            ...others.map((name) => button(name, () => signIn(name), { class: "chip" })),
          ),
        h(
          "label",
          { class: "stacked" },
          "Your name",
          h("input", {
            name: "name",
            required: true,
            autofocus: true,
            maxlength: 64,
            autocomplete: "nickname",
            "aria-invalid": error && "true",
          }),
        ),
        h("p", { class: "error", role: "alert" }, error),
        h("p", { class: "faint" }, "A new name becomes yours, and this browser keeps its key."),
        h(
          "details",
          {},
          h("summary", {}, "I have a key"),
          h(
            "label",
            { class: "stacked" },
            "The key, or its link",
            h("input", { name: "key", ...typed }),
          ),
        ),
        h(
          "div",
          { class: "buttons ends" },
          watch && button("Just watch", watch),
          h("button", { class: "primary" }, "Go on"),
        ),
      );
    const dialog = new Dialog("Who is playing?", body(null));
    this.#asking = { dialog, then, draw: (error) => dialog.draw(body(error)) };
  }

  /** @param {string | null} refusal */
  answered(refusal) {
    const asking = this.isAsking && this.#asking;
    if (refusal && !asking) return toast(refusal);
    // A connection that has only come back is no answer.
    if (!asking || !asking.isSent) return;
    asking.isSent = false;
    if (refusal) return asking.draw(refusal);
    asking.dialog.close();
    asking.then?.();
    if (browser.isBlocked) toast(NOT_KEPT);
  }

  showAccount() {
    const { player, ownerKey } = this.account;
    if (!player && !ownerKey) return this.ask();
    menu(player?.name ?? "You own this arcade", [
      player ? ["Add another device", () => showInvitation(player.name, player.key)] : undefined,
      [player ? "Switch player" : "Sign in", () => this.ask()],
      player ? ["Sign out", () => this.#askToSignOut(player.name, player.key)] : undefined,
      ownerKey ? ["Hand a name back", () => showNames(ownerKey)] : undefined,
    ]);
  }

  /**
   * @param {string} name
   * @param {string} key
   */
  #askToSignOut(name, key) {
    const advice = h(
      "p",
      {},
      `This browser forgets the key. To play as ${name} again, you need it from here, from another device, or from the host.`,
    );
    confirmFirst(
      "Sign out?",
      h("div", { class: "stack" }, advice, copyable("Your key", key)),
      "Sign out",
      () => {
        this.account.signOut();
        this.reconnect();
      },
    );
  }
}

/**
 * @param {string} name
 * @param {string} key
 */
async function showInvitation(name, key) {
  const answer = await request("/api/invitation", "", { name, key });
  if (!answer) return;
  const code = `data:image/svg+xml,${encodeURIComponent(answer.qr)}`;
  const warning = h(
    "p",
    {},
    `Whoever opens this link plays as ${name}, so show it to nobody else.`,
  );
  new Dialog(`Sign in as ${name}`, warning, sharing(answer.link, code));
}

/** @param {string} ownerKey */
async function showNames(ownerKey) {
  /** @type {string[] | null} */
  const names = await request("/api/names", ownerKey);
  if (!names) return;
  /** @param {string} name */
  const handBack = async (name) => {
    const answer = await request("/api/names", ownerKey, { name });
    if (answer) showInvitation(name, answer.key);
  };
  /** @param {Event} event */
  const oninput = (event) =>
    dialog.draw(...body(/** @type {HTMLInputElement} */ (event.target).value));
  /** @type {(sought: string) => import("./dom.js").View[]} */
  const body = (sought) => {
    const found = names.filter((name) => name.toLowerCase().includes(sought.trim().toLowerCase()));
    return [
      h(
        "p",
        { class: "faint" },
        "Pick a name to make a link that signs in under it. Its other devices stay signed in.",
      ),
      h("input", {
        type: "search",
        "aria-label": "Find a name",
        placeholder: "Find a name",
        oninput,
      }),
      h(
        "div",
        { class: "menu" },
        ...found.slice(0, MOST_LISTED).map((name) => button(name, () => handBack(name))),
      ),
    ];
  };
  /** @type {Dialog} */
  const dialog = new Dialog("Hand a name back", ...body(""));
}

/**
 * Gives null after saying what went wrong.
 * @param {string} path
 * @param {string} ownerKey
 * @param {object} [body]
 */
async function request(path, ownerKey, body) {
  const headers = { "content-type": "application/json", "x-arcade-key": ownerKey };
  const answer = await fetch(path, {
    method: body ? "POST" : "GET",
    headers,
    body: body && JSON.stringify(body),
  }).catch(() => null);
  if (answer?.ok) return answer.json();
  Dialog.closeAll();
  toast((await answer?.text()) ?? "The server can't be reached.");
  return null;
}
