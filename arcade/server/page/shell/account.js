// Who is signed in, and the keys that this browser keeps.

import { browser, secret, tab } from "./storage.js";

/** @import {Socket} from "./socket.js" */

const KEY = "key:";

export class Account {
  /** @type {{name: string, key: string, rating: number} | null} */
  player = null;
  /** @type {{name: string, key?: string} | null} Who is to be signed in on the next connection. */
  #wanted = null;

  constructor() {
    const name = browser.get("name");
    if (name) this.#wanted = { name };
  }

  /** @returns {string | null} The key of the owner's link, in the tab that opened it. */
  get ownerKey() {
    return tab.get("owner");
  }

  set ownerKey(key) {
    tab.set("owner", key);
  }

  get hasName() {
    return Boolean(this.#wanted ?? this.player);
  }

  /** The names that this browser has keys for. */
  names() {
    const labels = browser.labels().filter((label) => label.startsWith(KEY));
    return labels.map((label) => label.slice(KEY.length)).sort();
  }

  /**
   * @param {string} name
   * @param {string} [key]
   */
  want(name, key) {
    this.#wanted = { name, key };
  }

  signOut() {
    if (this.player) browser.set(KEY + this.player.name, null);
    browser.set("name", null);
    [this.player, this.#wanted] = [null, null];
  }

  /**
   * Signs a new connection in. After a refusal, whoever was signed in before still is.
   * @param {Socket} socket
   * @returns {Promise<string | null>} Why the name was refused.
   */
  async signIn(socket) {
    const wanted = this.#wanted ?? this.player;
    if (!wanted) return null;
    const refusal = await this.#claim(socket, wanted.name, wanted.key);
    const wasSwitch = this.#wanted !== null;
    this.#wanted = null;
    if (refusal && wasSwitch) await this.signIn(socket);
    else if (refusal) this.player = null;
    return refusal;
  }

  /**
   * @param {Socket} socket
   * @param {string} name
   * @param {string | undefined} offered
   */
  async #claim(socket, name, offered) {
    // Only the server can say which names are the same.
    const alike = await socket.ask({ type: "alike", name, among: this.names() });
    if (alike.type !== "alike") return alike.type === "refused" ? alike.error : null;
    const keys = [
      offered,
      ...alike.names.map((same) => browser.get(KEY + same)),
      this.ownerKey,
    ].filter(Boolean);
    const isFirst = keys.length === 0;
    // A first key is kept before it is shown, in case the answer is lost.
    if (isFirst) browser.set(KEY + name.trim(), (keys[0] = secret()));
    let refusal = null;
    for (const shown of keys) {
      const answer = await socket.ask({ type: "hello", name, key: shown });
      refusal = answer.type === "refused" ? answer.error : null;
      if (answer.type !== "welcome") continue;
      this.player = { name: answer.name, key: answer.key ?? shown, rating: answer.rating };
      break;
    }
    if (isFirst) browser.set(KEY + name.trim(), null);
    if (refusal || !this.player) return refusal;
    for (const same of alike.names) browser.set(KEY + same, null);
    browser.set(KEY + this.player.name, this.player.key);
    browser.set("name", this.player.name);
    return null;
  }
}
