// Who is signed in. Each tab has a player of its own, and a new tab starts with the last one's.

import { Keyring } from "./keyring.js";
import { browser, secret, tab } from "./storage.js";

/** @import {Socket} from "./socket.js" */
/** @import {Response} from "../types.js" */

/** In place of a name, for a tab or a browser that has signed out. */
const NOBODY = "";

export class Account {
  /** @type {{name: string, rating: number} | null} */
  player = null;
  /** @type {string | undefined} The name under which the player last came back. */
  returnedAs;
  keyring = new Keyring();
  /** @type {{name: string, key?: string} | null} Who is to be signed in on the next connection. */
  #wanted = null;
  #signOuts = new BroadcastChannel("sign-outs");

  /** @param {() => void} onSignOut Also called when another tab has signed this one's player out. */
  constructor(onSignOut) {
    this.onSignOut = onSignOut;
    this.#signOuts.onmessage = ({ data }) => {
      this.keyring.load();
      if (data === this.player?.name) this.#leave();
    };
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

  /**
   * @param {string} name
   * @param {string} [key]
   */
  want(name, key) {
    this.#wanted = { name: name.trim(), key };
  }

  /** @returns {Promise<boolean>} Whether it has worked, which takes the server. */
  async signOut() {
    const name = this.player?.name;
    if (!name || !(await this.keyring.drop(name))) return false;
    if (browser.get("name") === name) browser.set("name", NOBODY);
    this.#signOuts.postMessage(name);
    this.#leave();
    return true;
  }

  /**
   * Signs a new connection in. After a refusal, whoever was signed in before still is.
   * @param {Socket} socket
   * @returns {Promise<string | null>} Why the name was refused.
   */
  async signIn(socket) {
    const connection = socket.connection;
    await this.keyring.load();
    // A newer connection signs in by itself.
    if (connection !== socket.connection) return new Promise(() => {});
    const wanted = this.#wanted;
    this.returnedAs = undefined;
    const refusal = wanted && (await this.#claim(socket, wanted.name, wanted.key, false));
    this.#wanted = null;
    if (wanted && !refusal) return null;
    const name = tab.get("name") ?? browser.get("name") ?? this.keyring.inCookies[0];
    this.player = null;
    this.returnedAs = name;
    const loss = name ? await this.#claim(socket, name, undefined, true) : null;
    if (name && !this.player) tab.set("name", NOBODY);
    return refusal ?? loss;
  }

  #leave() {
    tab.set("name", NOBODY);
    this.player = null;
    this.onSignOut();
  }

  /**
   * @param {Socket} socket
   * @param {string} name
   * @param {string | undefined} offered
   * @param {boolean} returning Whether nobody has asked for this name now, so that it is not to be claimed.
   */
  async #claim(socket, name, offered, returning) {
    const { keyring } = this;
    // Only the server can say which names are the same.
    const alike = await socket.ask({ type: "alike", name, among: keyring.names() });
    if (alike.type !== "alike") return alike.type === "refused" ? alike.error : null;
    /** @type {(string | undefined)[]} With no key, the server takes the one in the cookie. */
    const keys = [offered, ...alike.names.map((same) => keyring.readable(same))].filter(Boolean);
    if (alike.names.some((same) => keyring.inCookies.includes(same))) keys.push(undefined);
    if (!returning && this.ownerKey) keys.push(this.ownerKey);
    const fresh = returning || keyring.readable(name) ? null : secret();
    if (fresh) keys.push(fresh);
    if (fresh) keyring.note(name, fresh);

    /** @type {Response | undefined} */
    let answer;
    let shown;
    for (shown of keys) {
      answer = await socket.ask({ type: "hello", name, key: shown, returning });
      if (answer.type === "welcome") break;
    }
    if (fresh) keyring.note(name, null);
    if (answer?.type !== "welcome") {
      const refusal = answer?.type === "refused" ? answer.error : null;
      if (refusal?.includes("no longer signed in"))
        alike.names.forEach((same) => keyring.drop(same));
      return refusal;
    }
    await this.#welcome(answer, answer.key ?? shown, alike.names);
    return null;
  }

  /**
   * @param {{name: string, rating: number}} player The owner may have given them a new name.
   * @param {string | undefined} key
   * @param {string[]} before The names under which this browser has had the key.
   */
  async #welcome({ name, rating }, key, before) {
    this.player = { name, rating };
    tab.set("name", name);
    browser.set("name", name);
    const others = before.filter((other) => other !== name);
    for (const other of others) this.keyring.note(other, null);
    await this.keyring.keep(
      name,
      key,
      others.find((other) => this.keyring.inCookies.includes(other)),
    );
  }
}
