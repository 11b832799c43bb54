// The box in which a line is typed, or put together on a keypad.

import { form, h, make } from "../shell/dom.js";
import { Composer } from "./keypad.js";

/** @import {Key, Keypad} from "../types.js" */

export class Typing {
  /** Whether the player has asked for the box, in a game that doesn't need it. */
  isOpen = false;
  #last = "";
  /** @type {string[]} The lines that were sent, newest first. */
  #history = [];
  #recalled = -1;
  /** @type {Keypad | undefined} */
  #keypad;
  #composer = new Composer();
  /** @type {string[]} The names of the keys that wait for the answer to a line from the keypad. */
  #pressed = [];
  #awaitsAnswer = false;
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
    this.input.oninput = () => void (this.#composer.isLocked && this.redraw());
    this.input.onblur = () =>
      void (this.isOpen && !this.input.value && setTimeout(() => this.#close()));
  }

  /**
   * @param {string} label
   * @param {Keypad | undefined} keypad
   */
  describe(label, keypad) {
    this.#keypad = keypad;
    this.input.placeholder = label;
    this.input.setAttribute("aria-label", label);
    this.element.classList.toggle("display", keypad !== undefined);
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

  /** @param {Key} key */
  press({ name }) {
    this.#pressed.push(name);
    this.#workOffKeys();
    this.redraw();
  }

  /** Whether the keypad waits for a refused step to be taken back. */
  get isLocked() {
    return this.#composer.isLocked && this.input.value === this.#composer.text;
  }

  /** @param {Key} key */
  takes(key) {
    return this.input.value !== this.#composer.text || this.#composer.takes(key);
  }

  /**
   * Gives a refused line back. One from a keyboard is selected, so typing replaces it.
   * @param {boolean} isRefused
   */
  answered(isRefused) {
    if (isRefused && this.#awaitsAnswer) {
      this.#composer.refuse();
      this.input.value = this.#composer.text;
    } else if (isRefused && this.#last && !this.input.value) {
      this.input.value = this.#last;
      this.input.setSelectionRange(0, this.#last.length);
    }
    this.#last = "";
    this.#awaitsAnswer = false;
    this.#workOffKeys();
  }

  /** What a key does may depend on the last answer, so none is taken before that has come. */
  #workOffKeys() {
    const keypad = this.#keypad;
    while (keypad && !this.#awaitsAnswer && this.#pressed.length > 0) {
      const name = this.#pressed.shift();
      const key = keypad.rows.flat().find((key) => key.name === name);
      if (!key) continue;
      if (this.input.value !== this.#composer.text)
        this.#composer.adopt(
          this.#isSelected && key.press === "type" ? "" : this.input.value,
          keypad,
        );
      const line = this.#composer.press(key, keypad);
      this.input.value = this.#composer.text;
      this.#awaitsAnswer = line !== "";
      if (line) this.#send(line);
    }
  }

  get #isSelected() {
    return this.input.selectionStart === 0 && this.input.selectionEnd === this.input.value.length;
  }

  /** @param {string} line */
  #send(line) {
    this.#history = [line, ...this.#history.slice(0, 99)];
    this.#recalled = -1;
    this.send(line);
  }

  #enter() {
    this.#last = this.input.value.trim();
    this.input.value = "";
    if (this.#keypad) this.#composer.adopt("", this.#keypad);
    if (this.#last) this.#send(this.#last);
  }

  #close() {
    [this.isOpen, this.input.value] = [false, ""];
    this.redraw();
  }
}
