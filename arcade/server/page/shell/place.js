// The player's place on the server. It is taken back after any break, and a line is sent again until
// the server has it, even after a reload.

import { secret, tab } from "./storage.js";

/** @import {Socket} from "./socket.js" */
/** @import {Frame, Wish} from "../types.js" */

export class Place {
  /** @type {{ticket: string, wish: Wish, name?: string} | null} */
  held = tab.get("place");
  /** @type {"offline" | "ready" | "entered"} */
  #stage = "offline";
  /** @type {string | undefined} */
  #name;
  /** @type {number | null} It outlasts a reload only where a line does, whose answer may follow it. */
  #seen = tab.get("lines")?.seen ?? null;
  #linesSent = tab.get("lines")?.unanswered.at(-1).number ?? 0;
  /** @type {{line: string, number: number}[]} */
  #unanswered = tab.get("lines")?.unanswered ?? [];

  /** @param {Socket} socket */
  constructor(socket) {
    this.socket = socket;
  }

  /** The lines that await their answers. */
  get pending() {
    return this.#unanswered.map(({ line }) => line);
  }

  /** Whether a line waits for the connection to come back. */
  get isStuck() {
    return this.#unanswered.length > 0 && (this.#stage === "offline" || !navigator.onLine);
  }

  disconnected() {
    this.#stage = "offline";
  }

  /**
   * @param {string | undefined} name Who has signed in. Another player's place is dropped.
   * @param {string | undefined} formerly What they were called, if they have been renamed since.
   */
  connected(name, formerly) {
    if (formerly && this.held?.name === formerly) this.#keep({ ...this.held, name });
    [this.#stage, this.#name] = ["ready", name];
    for (const left of tab.get("left") ?? []) {
      if (!left.name || left.name === name)
        this.socket.send({ type: "abandon", ticket: left.ticket });
    }
    tab.set("left", null);
    if (this.held?.name && this.held.name !== name) this.forget();
    this.#take();
  }

  /** @param {Wish} wish */
  enter(wish) {
    // A second tap, while the first is still on its way.
    if (this.held && !this.#seen && JSON.stringify(this.held.wish) === JSON.stringify(wish)) return;
    this.forget();
    this.#keep({ ticket: secret(), wish, name: this.#name });
    this.#take();
  }

  leave() {
    // The line may be dead without anyone knowing, so the next connection says it again.
    if (this.held) tab.set("left", [...(tab.get("left") ?? []).slice(-3), this.held]);
    if (this.#stage !== "offline") this.socket.send({ type: "leave" });
    this.forget();
  }

  forget() {
    [this.#unanswered, this.#seen, this.#linesSent] = [[], null, 0];
    this.#keep(null);
    if (this.#stage === "entered") this.#stage = "ready";
  }

  /** @param {string} line */
  send(line) {
    const sent = { line, number: ++this.#linesSent };
    this.#unanswered.push(sent);
    this.#keep(this.held);
    if (this.#stage === "entered") this.socket.send({ type: "line", ...sent, seen: this.#seen });
  }

  /**
   * @param {boolean} resumed
   * @param {number} lines How many the server has.
   * @returns {boolean} Whether a line was lost with a place that the server had given up.
   */
  entered(resumed, lines) {
    if (!this.held) return false;
    const isLost = !resumed && this.#unanswered.length > 0;
    this.#stage = "entered";
    if (!resumed) [this.#unanswered, this.#seen] = [[], 0];
    for (const sent of this.#unanswered)
      this.socket.send({ type: "line", ...sent, seen: this.#seen });
    this.#linesSent = Math.max(lines, this.#unanswered.at(-1)?.number ?? 0);
    return isLost;
  }

  /**
   * @param {Frame} frame
   * @returns {boolean} Whether it is for this place.
   */
  takeFrame(frame) {
    if (!this.held || this.#stage !== "entered") return false;
    this.#seen = frame.number;
    if (frame.update.reply) this.#unanswered.shift();
    this.#keep({ ...this.held, wish: frame.back ?? this.held.wish });
    return true;
  }

  #take() {
    if (!this.held || this.#stage === "offline") return;
    this.socket.send({
      type: "enter",
      ticket: this.held.ticket,
      wish: this.held.wish,
      seen: this.#seen,
    });
  }

  /** @param {Place["held"]} held */
  #keep(held) {
    this.held = held;
    const unanswered = this.#unanswered;
    tab.set("place", held);
    tab.set("lines", unanswered.length > 0 ? { unanswered, seen: this.#seen } : null);
  }
}
