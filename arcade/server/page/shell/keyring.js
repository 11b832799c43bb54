// The keys that this browser keeps. Each is in a cookie, which the server sets and no script can read.
// Local storage has a key only until that has worked, or where cookies are blocked.

import { call } from "./requests.js";
import { browser } from "./storage.js";

const KEY = "key:";

export class Keyring {
  /** @type {string[]} The names that have cookies, with the one that was used last first. */
  inCookies = [];

  async load() {
    const answer = await call("GET", "/api/keys");
    if (answer?.ok) this.inCookies = await answer.json();
  }

  names() {
    const labels = browser.labels().filter((label) => label.startsWith(KEY));
    return [...new Set([...this.inCookies, ...labels.map((label) => label.slice(KEY.length))])];
  }

  /**
   * @param {string} name
   * @returns {string | undefined} Its key, unless that is only in a cookie.
   */
  readable(name) {
    return browser.get(KEY + name) ?? undefined;
  }

  /**
   * Keeps a key that has yet to be shown, in case the answer is lost.
   * @param {string} name
   * @param {string | null} key Null drops it.
   */
  note(name, key) {
    browser.set(KEY + name, key);
  }

  /**
   * @param {string} name
   * @param {string | undefined} key The default is the one in the name's cookie, whose life starts anew.
   * @param {string} [formerly] The name of a cookie that this one replaces, after a renaming.
   */
  async keep(name, key, formerly) {
    if (key) this.note(name, key);
    const answer = await call("POST", "/api/keys", { name, key, formerly });
    await this.load();
    if (answer?.ok && this.inCookies.includes(name)) this.note(name, null);
  }

  /**
   * @param {string} name
   * @returns {Promise<boolean>} Whether it has gone. Only the server can delete a cookie.
   */
  async drop(name) {
    if (!(await call("DELETE", "/api/keys", { name }))?.ok) return false;
    this.note(name, null);
    this.inCookies = this.inCookies.filter((other) => other !== name);
    return true;
  }
}
