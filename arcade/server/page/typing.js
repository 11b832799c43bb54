// The box in which a line is typed, or put together on a keypad.

import { form, h, make } from "./dom.js";

/** @import {Key} from "./types.js" */

export class Typing {
  /** Whether the player has asked for the box, in a game that doesn't need it. */
  isOpen = false;
  #last = "";
  /** @type {string[]} The lines that were sent, newest first. */
  #history = [];
  #recalled = -1;
  input = /** @type {HTMLInputElement} */ (
    make(
      h("input", {
        maxlength: 900,
        autocomplete: "off",
        autocapitalize: "off",
        autocorrect: "off",
        spellcheck: "false",
        enterkeyhint: "send",
      }),
    )
  );
  element = make(
    form(
      () => this.#enter(),
      { class: "typing" },
      this.input,
      h("button", { class: "tinted" }, "Send"),
    ),
  );

  /**
   * @param {(line: string) => void} send
   * @param {() => void} redraw
   */
  constructor(send, redraw) {
    this.send = send;
    this.redraw = redraw;
    this.input.onkeydown = (event) => {
      if (event.key === "Escape") this.#close();
      const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      this.#recalled = Math.max(-1, Math.min(this.#recalled + step, this.#history.length - 1));
      this.input.value = this.#history[this.#recalled] ?? "";
    };
    this.input.onblur = () =>
      void (this.isOpen && !this.input.value && setTimeout(() => this.#close()));
  }

  /**
   * @param {string} label
   * @param {boolean} hasKeypad Then a phone keeps its own keyboard away, unless that is asked for.
   */
  describe(label, hasKeypad) {
    this.input.placeholder = label;
    this.input.setAttribute("aria-label", label);
    this.input.inputMode = hasKeypad && !this.isOpen ? "none" : "text";
    this.element.classList.toggle("display", hasKeypad);
  }

  open() {
    this.isOpen = true;
    this.redraw();
    this.input.focus();
  }

  /**
   * Sends what is typed, and starts the next line.
   * @param {string} text
   */
  start(text) {
    this.#enter();
    this.input.value = text;
  }

  /**
   * @param {Key} key
   * @param {Key[]} keys All those of its keypad.
   */
  press({ press, text }, keys) {
    const typed = this.input.value;
    const start =
      keys.find((key) => key.press === "start" && typed.startsWith(key.text))?.text ?? "";
    const rest = typed.slice(start.length);
    if (press === "type") this.input.value = this.#isRefused ? text : typed + text;
    else if (press === "erase") this.input.value = rest ? typed.slice(0, -1) : "";
    else if (press === "enter") this.#enter();
    else if (press === "start" && rest) this.start(text);
    else if (press === "start") this.input.value = text;
    else if (press === "apply" && start && rest) this.input.value = `${start}${text}(${rest})`;
    else {
      if (press === "reset") this.input.value = "";
      else if (rest) this.#enter();
      this.send(text);
    }
  }

  /**
   * Gives a refused line back. It is selected, so typing replaces it.
   * @param {boolean} isRefused
   */
  answered(isRefused) {
    if (isRefused && this.#last && !this.input.value) {
      this.input.value = this.#last;
      this.input.setSelectionRange(0, this.#last.length);
    }
    this.#last = "";
  }

  get #isRefused() {
    return this.input.selectionStart === 0 && this.input.selectionEnd === this.input.value.length;
  }

  #enter() {
    this.#last = this.input.value.trim();
    this.input.value = "";
    if (!this.#last) return;
    [this.#history, this.#recalled] = [[this.#last, ...this.#history.slice(0, 99)], -1];
    this.send(this.#last);
  }

  #close() {
    [this.isOpen, this.input.value] = [false, ""];
    this.redraw();
  }
}
