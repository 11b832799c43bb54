// The controls of a replay.

import { button, h } from "./dom.js";
import { icon } from "./icons.js";

/** @import {ReplayPosition} from "./types.js" */

const STEP_MS = 700;

export class ReplayControls {
  #isPlaying = false;
  #timer = 0;

  /** @param {(line: string) => void} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {ReplayPosition | undefined} position That of a new frame, unless the replay is over. */
  moveTo(position) {
    clearTimeout(this.#timer);
    this.#isPlaying &&= position !== undefined && position.step < position.steps;
    if (this.#isPlaying) this.#timer = setTimeout(() => this.send("next"), STEP_MS);
  }

  /** @param {ReplayPosition} position */
  slider({ step, steps }) {
    /** @param {Event} event */
    const onchange = (event) => this.#go(/** @type {HTMLInputElement} */ (event.target).value);
    return h("input", {
      type: "range",
      min: 0,
      max: steps,
      value: step,
      "aria-label": "Step",
      onchange,
    });
  }

  /** @param {ReplayPosition} position */
  dock({ step, steps }) {
    /** @type {(name: import("./icons.js").Icon, label: string, act: () => void) => import("./dom.js").View} */
    const tool = (name, label, act) => button([icon(name), label], act, { class: "tool repeats" });
    return [
      tool("back", "Back", () => this.#go("back")),
      this.#isPlaying
        ? tool("pause", "Pause", () => this.#go(String(step)))
        : tool("play", "Play", () => this.#go(step < steps ? "next" : "first", true)),
      tool("next", "Next", () => this.#go("next")),
      tool("redo", "Play on", () => this.#go("continue")),
      tool("close", "Stop", () => this.#go("stop")),
    ];
  }

  /** @param {string} line */
  #go(line, isPlaying = false) {
    clearTimeout(this.#timer);
    this.#isPlaying = isPlaying;
    this.send(line);
  }
}
