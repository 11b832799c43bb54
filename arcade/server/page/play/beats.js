// Shows the computer's moves one at a time.

/** @import {Beat, Frame} from "../types.js" */

const PACE_MS = 700;
const LINGERING_MS = 2000;
/** Someone who has fallen further behind skips the oldest. */
const MOST = 16;

export class Beats {
  /** @type {Beat[]} The positions that are still to be shown before the latest frame's. */
  #queue = [];
  /** When what is on the screen came there. */
  #since = 0;
  #timer = 0;

  /** @param {() => void} onNext Called when another position is to be shown. */
  constructor(onNext) {
    this.onNext = onNext;
  }

  /** @returns {Beat | undefined} */
  get current() {
    return this.#queue[0];
  }

  /**
   * Takes what lies between two frames.
   * @param {Frame | null} old
   * @param {Frame} next
   */
  add(old, { scene, update }) {
    const isNewMatch = update.events.some(({ kind }) => kind === "match");
    if (scene.moves === old?.scene.moves && !isNewMatch) return;
    const isUnread = old?.scene.screen.lingers && performance.now() - this.#since < LINGERING_MS;
    if (update.reply) this.stop();
    else if (old && (this.current || isUnread)) this.#queue.push(old.scene);
    else this.#since = performance.now();
    this.#queue = [...this.#queue, ...(scene.beats ?? [])].slice(-MOST);
    this.#wait();
  }

  stop() {
    this.#queue = [];
    this.#since = performance.now();
    clearTimeout(this.#timer);
  }

  #wait() {
    clearTimeout(this.#timer);
    if (!this.current) return;
    const stay = this.current.screen.lingers ? LINGERING_MS : PACE_MS;
    const next = () => {
      this.#queue.shift();
      this.#since = performance.now();
      this.#wait();
      this.onNext();
    };
    this.#timer = window.setTimeout(next, this.#since + stay - performance.now());
  }
}
