// The WebSocket. It connects again after any break, and knows a dead line by its silence.

/** @import {Response} from "../types.js" */
/**
 * @typedef {object} Listener
 * @property {(trouble: string | null) => void} status
 * @property {() => void} closed Nothing can be sent until the next greeting.
 * @property {(response: Response) => void} message
 */

const FIRST_RETRY_MS = 200;
const SLOWEST_RETRY_MS = 2000;
/** The server sends a pulse after each 1.5 s of quiet. */
const SILENT_MS = 4000;
/** A slow line gets longer than that, before another is tried. */
const DEAD_MS = 8000;
const TRY_AGAIN_LATER = 1013;
const LOST = "The connection is lost. Trying again…";

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {((answer: Response) => void) | null} */
  #awaiting = null;
  /** @type {number[]} */
  #timers = [];
  #retry = FIRST_RETRY_MS;
  #lastHeard = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    addEventListener("offline", () => listener.status(LOST));
    addEventListener("online", () => this.open());
    // A socket may have died while the phone slept, and its timers with it.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && Date.now() - this.#lastHeard > SILENT_MS) this.open();
    });
  }

  /** It is another after each break. */
  get connection() {
    return this.#socket;
  }

  open() {
    const old = this.#socket;
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws?pulse`);
    [this.#socket, this.#awaiting] = [socket, null];
    this.listener.closed();
    // Closing the old one late lets the new one take the place over, with no word of being away.
    setTimeout(() => old?.close(), SLOWEST_RETRY_MS);
    this.#watch(DEAD_MS);
    socket.onmessage = (event) => {
      if (socket === this.#socket) this.#receive(JSON.parse(event.data));
    };
    socket.onclose = ({ code, reason }) => {
      if (socket !== this.#socket) return;
      this.listener.closed();
      this.listener.status(code === TRY_AGAIN_LATER ? `${reason} Trying again…` : LOST);
      this.#watch(this.#retry);
      this.#retry = Math.min(2 * this.#retry, SLOWEST_RETRY_MS);
    };
  }

  /** @param {object} request */
  send(request) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(request));
  }

  /**
   * Gives the next message. After a break it never does.
   * @param {object} request
   * @returns {Promise<Response>}
   */
  ask(request) {
    this.send(request);
    return new Promise((resolve) => (this.#awaiting = resolve));
  }

  /** @param {Response} response */
  #receive(response) {
    [this.#lastHeard, this.#retry] = [Date.now(), FIRST_RETRY_MS];
    this.listener.status(null);
    this.#watch(DEAD_MS);
    if (response.type === "pulse") return;
    if (response.type === "warning") return this.listener.message(response);
    const take = this.#awaiting ?? this.listener.message;
    this.#awaiting = null;
    take(response);
  }

  /** @param {number} patience How long until it connects anew. */
  #watch(patience) {
    this.#timers.forEach((timer) => clearTimeout(timer));
    this.#timers = [
      setTimeout(() => this.listener.status(LOST), SILENT_MS),
      setTimeout(() => this.#openIfReachable(), patience),
    ];
  }

  /** Firefox delays a WebSocket by up to a minute after others have failed, and no fetch. */
  async #openIfReachable() {
    const [socket, heard, probe] = [this.#socket, this.#lastHeard, new AbortController()];
    setTimeout(() => probe.abort(), DEAD_MS);
    const options = { method: "HEAD", signal: probe.signal };
    const answer = await fetch("/page/manifest.json", options).catch(() => null);
    if (socket !== this.#socket || heard !== this.#lastHeard) return;
    if (answer) return this.open();
    this.#watch(this.#retry);
    this.#retry = Math.min(2 * this.#retry, SLOWEST_RETRY_MS);
  }
}
