// The controls of a replay.

import { button, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";

/** @import {ReplayPosition, Review} from "../types.js" */

const STEP_MS = 700;
const BRISK_STEP_MS = 100;

export class ReplayControls {
  #isPlaying = false;
  #timer = 0;

  /** @param {(line: string) => void} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {ReplayPosition | undefined} position That of a new frame, unless the replay is over. */
  moveTo(position, isBrisk = false) {
    clearTimeout(this.#timer);
    this.#isPlaying &&= position !== undefined && position.step < position.steps;
    if (this.#isPlaying)
      this.#timer = setTimeout(() => this.send("next"), isBrisk ? BRISK_STEP_MS : STEP_MS);
  }

  /**
   * The slider, and the review where there is one.
   * @param {ReplayPosition} position
   * @param {Review | undefined} review
   */
  hand(position, review, isReviewDue = false) {
    const worst =
      Boolean(review?.marks.length) &&
      button("??", () => this.#go("worst"), { class: "chip bad", "aria-label": "Next mistake" });
    const toggle = {
      class: review?.is_on ? "chip tinted" : "chip",
      "aria-pressed": String(review?.is_on),
    };
    const reviewing =
      review &&
      button(isReviewDue ? "Thinking…" : "Review", () => isReviewDue || this.#go("review"), toggle);
    const chart = chartOf(review?.chances);
    const caption = chart && h("small", {}, `Chance to win: ${review?.chances?.[position.step]}%`);
    const track = h("div", { class: "track" }, chart, caption, this.#slider(position));
    return h("div", { class: "review" }, track, worst, reviewing);
  }

  /** @param {ReplayPosition} position */
  #slider({ step, steps }) {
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

  /**
   * @param {ReplayPosition} position
   * @param {boolean} mayPlayOn
   */
  dock({ step, steps }, mayPlayOn) {
    /** @type {(name: import("../shell/icons.js").Icon, label: string, act: () => void) => import("../shell/dom.js").View} */
    const tool = (name, label, act) => button([icon(name), label], act, { class: "tool repeats" });
    return [
      tool("back", "Previous", () => this.#go("back")),
      this.#isPlaying
        ? tool("pause", "Pause", () => this.#go(String(step)))
        : tool("play", "Play", () => this.#go(step < steps ? "next" : "first", true)),
      tool("next", "Next", () => this.#go("next")),
      mayPlayOn && tool("redo", "Take over", () => this.#go("continue")),
      tool("close", "Leave", () => this.#go("stop")),
    ];
  }

  /** @param {string} line */
  #go(line, isPlaying = false) {
    clearTimeout(this.#timer);
    this.#isPlaying = isPlaying;
    this.send(line);
  }
}

/** @param {number[]} chances In percent, at each step. */
function chartOf(chances = []) {
  if (chances.length < 2) return null;
  const places = chances.map((chance, step) => `${step} ${100 - chance}`);
  const last = chances.length - 1;
  const label = `The chance to win goes from ${chances[0]}% to ${chances[last]}%`;
  return h(
    "svg",
    { viewBox: `0 0 ${last} 100`, preserveAspectRatio: "none", role: "img", "aria-label": label },
    h("path", { d: `M0 100L${places.join("L")}V100z` }),
  );
}
