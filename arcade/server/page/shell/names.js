// The dialogs about who is playing: signing in and out, and taking a name to another device.

import { button, form, h } from "./dom.js";
import { Dialog, confirmFirst, menu, toast } from "./layers.js";
import { showNames } from "./owner.js";
import { request } from "./requests.js";
import { copyable, showInvitation } from "./share.js";
import { browser } from "./storage.js";

/** @import {Account} from "./account.js" */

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
   * @param {string} [occasion] What they are asked for, such as who invites them to which game.
   */
  ask(then, watch, occasion) {
    /** @type {(name: string, pasted?: string) => void} */
    const signIn = (name, pasted) => {
      // A key's link holds its name too.
      const link = new URLSearchParams(pasted?.split("#")[1]);
      const key = link.get("key")?.match(/[\w-]+/)?.[0] ?? (pasted || undefined);
      const whose = link.get("name") ?? name;
      if (!whose) return this.#asking?.draw("Type your name.");
      this.account.want(whose, key);
      if (this.#asking) this.#asking.isSent = true;
      this.reconnect();
    };
    const others = this.account.keyring
      .names()
      .sort()
      .filter((name) => name !== this.account.player?.name);
    const typed = { autocapitalize: "off", autocomplete: "off", spellcheck: "false" };
    /** @param {string | null} error */
    const body = (error) =>
      form(
        ({ name, key }) => signIn(name, key),
        {},
        occasion && h("p", { class: "strong" }, occasion),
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
    // A shell command means nothing on a phone.
    if (refusal) return asking.draw(refusal.replace(/ from the page or from `.*`/, ""));
    asking.dialog.close();
    asking.then?.();
    if (browser.isBlocked && this.account.keyring.inCookies.length === 0) toast(NOT_KEPT);
  }

  showAccount() {
    const { player, ownerKey, keyring } = this.account;
    if (!player && !ownerKey) return this.ask();
    const holder = player && { name: player.name, key: keyring.readable(player.name) };
    menu(player?.name ?? "You own this arcade", [
      holder ? ["Add another device", () => showInvitation(holder)] : undefined,
      [player ? "Switch player" : "Sign in", () => this.ask()],
      holder ? ["Sign out", () => this.#askToSignOut(holder)] : undefined,
      ownerKey ? ["Manage the players", () => showNames(ownerKey)] : undefined,
    ]);
  }

  /** @param {{name: string, key?: string}} holder */
  async #askToSignOut(holder) {
    const invitation = await request("/api/invitation", holder);
    if (!invitation) return;
    const advice = `This browser forgets the key, in every tab. To play as ${holder.name} again, you need this link, another device, or the server's owner.`;
    confirmFirst(
      "Sign out?",
      h("div", { class: "stack" }, h("p", {}, advice), copyable("Your key", invitation.link)),
      "Sign out",
      async () =>
        (await this.account.signOut()) ||
        toast("The server can't be reached, so you are still signed in."),
    );
  }
}
