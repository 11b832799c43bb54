// Puts a line together from the keys of a keypad, as a desk calculator does.

/** @import {Key, Keypad} from "../types.js" */
/**
 * @typedef {object} Line
 * @property {string} start What an operator's key has started it with.
 * @property {string} entry The number that follows, without its sign.
 * @property {boolean} isNegative
 * @property {boolean} isClosed Whether the number is complete, so that a digit starts another.
 */

/** @type {Line} */
const EMPTY = { start: "", entry: "", isNegative: false, isClosed: false };

export class Composer {
  /** After a refused step nothing may be added, since the result would be that of another sum. */
  isLocked = false;
  #line = EMPTY;
  #lastSent = EMPTY;

  get text() {
    const { start, isNegative } = this.#line;
    // At the start of a line, a bare minus would subtract.
    return isNegative && !start ? `(${this.#operand})` : start + this.#operand;
  }

  /** @param {Key} key */
  takes({ press }) {
    return !this.isLocked || press === "reset" || press === "erase";
  }

  /**
   * @param {Key} key
   * @param {Keypad} keypad
   * @returns {string} The line to send, or an empty one.
   */
  press(key, { current = "" }) {
    if (!this.takes(key)) return "";
    this.isLocked = false;
    const { start, entry } = this.#line;
    const unclosed = entry.split("(").length - entry.split(")").length;
    if (unclosed > 0) {
      // Within brackets nothing can be worked out yet, so the keys only type.
      if (key.role === "sign") return this.#append("-");
      if (key.press === "start" || key.role === "suffix") return this.#append(key.text.trim());
      if (key.press === "apply") return this.#append(`${key.text}(`);
      if (key.press === "enter") this.#append(")".repeat(unclosed));
    }
    switch (key.role ?? key.press) {
      case "sign":
        return start || entry || !key.text ? this.#turnSign() : this.#send(key.text);
      case "suffix":
        return this.#close(`${entry || current}${entry.endsWith(key.text) ? "" : key.text}`);
      case "apply":
        if (start) return this.#close(`${key.text}(${this.#operand || current})`, false);
        return this.#send(entry ? `${key.text}(${this.#operand})` : key.text);
      case "start":
        return this.#send(entry && this.text, { ...EMPTY, start: key.text });
      case "enter":
        return this.#send(start && !entry ? start + current : this.text);
      case "reset":
        return this.#send(key.text);
      case "erase":
        return this.#erase();
      default:
        return this.#type(key);
    }
  }

  /**
   * Goes on from what has been typed on a keyboard.
   * @param {string} text
   * @param {Keypad} keypad
   */
  adopt(text, { rows }) {
    const starts = (/** @type {Key} */ key) => key.press === "start" && text.startsWith(key.text);
    const start = rows.flat().find(starts)?.text ?? "";
    this.#line = { ...EMPTY, start, entry: text.slice(start.length) };
    this.isLocked = false;
  }

  /** Brings the line that was sent last back, to be corrected or cleared. */
  refuse() {
    this.#line = this.#lastSent;
    this.isLocked = true;
  }

  get #operand() {
    return (this.#line.isNegative ? "-" : "") + this.#line.entry;
  }

  /** @param {Key} key */
  #type({ text, role }) {
    const { start, isClosed } = this.#line;
    const line = isClosed ? { ...EMPTY, start } : this.#line;
    let entry = line.entry + text;
    if (role === "point" && /\.\d*$/.test(line.entry)) entry = line.entry;
    else if (role === "point" && !line.entry) entry = `0${text}`;
    else if (role !== "point" && line.isNegative && line.entry === "0") entry = text;
    this.#line = { ...line, entry };
    return "";
  }

  /** @param {string} text */
  #append(text) {
    this.#line = { ...this.#line, entry: this.#line.entry + text };
    return "";
  }

  #turnSign() {
    const { entry, isNegative, isClosed } = this.#line;
    const isOneNumber = isClosed || /^[\d.]*$/.test(entry);
    if (!isOneNumber) return this.#close(`(${entry})`, true);
    this.#line = { ...this.#line, entry: entry || "0", isNegative: !isNegative };
    return "";
  }

  /** @param {string} entry */
  #close(entry, isNegative = this.#line.isNegative) {
    this.#line = { ...this.#line, entry, isNegative, isClosed: true };
    return "";
  }

  #erase() {
    const { start, entry, isClosed } = this.#line;
    if (!entry) this.#line = EMPTY;
    else if (isClosed || entry.length === 1) this.#line = { ...EMPTY, start };
    else this.#line = { ...this.#line, entry: entry.slice(0, -1) };
    return "";
  }

  /** @param {string} text */
  #send(text, next = EMPTY) {
    this.#lastSent = this.#line;
    this.#line = next;
    return text;
  }
}
