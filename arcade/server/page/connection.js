// The WebSocket. It signs in, takes the player's place back after any break, and sends a line
// again until the server has it.

/** @import {Frame, Response, Room, Save, Wish} from "./types.js" */
/**
 * @typedef {object} Listener
 * @property {(online: boolean) => void} status
 * @property {() => void} ready Signed in, or known to have no name.
 * @property {(frame: Frame) => void} frame
 * @property {(saves: Save[]) => void} saves
 * @property {(rooms: Room[]) => void} rooms
 * @property {(text: string) => void} warning
 * @property {(error: string) => void} refused
 */

const FIRST_RETRY_MS = 200;
const SLOWEST_RETRY_MS = 2000;
/** A socket that died while a phone slept shows only by its silence. */
const PATIENCE_MS = 8000;
const AFRESH = "The server had given your place up, so you have entered anew.";

/**
 * @param {Storage} storage
 * @param {string} key
 */
function stored(storage, key) {
  try {
    return JSON.parse(storage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name */
const keyLabel = (name) => `key:${name.trim().normalize().toLowerCase()}`;

function secret() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Connection {
  /** @type {{name: string, rating: number} | null} */
  player = null;
  /** @type {{ticket: string, wish: Wish, path: string} | null} */
  place = stored(sessionStorage, "place");
  /** @type {string | null} */
  #name = stored(localStorage, "name");
  /** @type {string | null} The key of an invitation or of the owner's link. */
  #offeredKey = null;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {"signing in" | "ready" | "entered"} */
  #stage = "signing in";
  /** @type {number | null} */
  #seen = null;
  #linesSent = 0;
  #wasForgotten = false;
  /** @type {{line: string, number: number}[]} */
  #unanswered = [];
  #retry = FIRST_RETRY_MS;
  #timer = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    addEventListener("online", () => this.open());
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && this.#stage !== "signing in") this.open();
    });
  }

  /** @param {string} key */
  offerKey(key) {
    this.#offeredKey = key;
  }

  /** @param {string | null} name */
  signIn(name) {
    this.#name = name;
    this.player = null;
    this.open();
  }

  open() {
    clearTimeout(this.#timer);
    const old = this.#socket;
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
    this.#socket = socket;
    this.#stage = "signing in";
    // Closing the old one late lets the new one take the place over, with no word of being away.
    setTimeout(() => old?.close(), SLOWEST_RETRY_MS);
    this.#openAgainIn(PATIENCE_MS);
    socket.addEventListener("message", (event) => {
      if (socket === this.#socket) this.#receive(JSON.parse(event.data));
    });
    socket.addEventListener("close", () => {
      if (socket !== this.#socket) return;
      this.#stage = "signing in";
      this.listener.status(false);
      this.#openAgainIn(this.#retry);
      this.#retry = Math.min(2 * this.#retry, SLOWEST_RETRY_MS);
    });
  }

  /** @param {Wish} wish */
  enter(wish) {
    // A second tap, while the first is still on its way.
    if (this.place && JSON.stringify(this.place.wish) === JSON.stringify(wish)) return;
    this.#keep({ ticket: secret(), wish, path: location.pathname });
    if (this.#stage !== "signing in") this.#takePlace();
  }

  leave() {
    this.ask({ type: "leave" });
    this.forgetPlace();
  }

  forgetPlace() {
    this.#keep(null);
    this.#unanswered = [];
    this.#seen = null;
    if (this.#stage === "entered") this.#stage = "ready";
  }

  /** @param {string} line */
  send(line) {
    const sent = { line, number: ++this.#linesSent };
    this.#unanswered.push(sent);
    if (this.#stage !== "entered") return;
    this.ask({ type: "line", ...sent, seen: this.#seen });
    this.#openAgainIn(PATIENCE_MS);
  }

  /** @param {object} request */
  ask(request) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(request));
  }

  /** @param {Response} response */
  #receive(response) {
    clearTimeout(this.#timer);
    switch (response.type) {
      case "greeting":
        return this.#greet();
      case "welcome":
        return this.#welcome(response.name, response.rating, response.key);
      case "entered":
        return this.#resume(response.resumed, response.lines);
      case "frame":
        return this.#takeFrame(response);
      case "saves":
        return this.listener.saves(response.saves);
      case "rooms":
        return this.listener.rooms(response.rooms);
      case "warning":
        return this.listener.warning(response.text);
      case "refused":
        if (this.#stage === "signing in") [this.#name, this.#stage] = [null, "ready"];
        this.forgetPlace();
        return this.listener.refused(response.error);
    }
  }

  #greet() {
    this.#retry = FIRST_RETRY_MS;
    this.listener.status(true);
    if (this.#name === null) return this.#becomeReady();
    // A first key is kept before it is shown, in case the answer is lost.
    const kept = stored(localStorage, keyLabel(this.#name)) ?? secret();
    localStorage.setItem(keyLabel(this.#name), JSON.stringify(kept));
    const key = this.#offeredKey ?? kept;
    this.ask({ type: "hello", name: this.#name, key });
  }

  /**
   * @param {string} name
   * @param {number} rating
   * @param {string | null} newKey
   */
  #welcome(name, rating, newKey) {
    const key = newKey ?? this.#offeredKey;
    if (key) localStorage.setItem(keyLabel(name), JSON.stringify(key));
    localStorage.setItem("name", JSON.stringify(name));
    [this.#name, this.#offeredKey, this.player] = [name, null, { name, rating }];
    this.#becomeReady();
  }

  #becomeReady() {
    this.#stage = "ready";
    this.#takePlace();
    this.listener.ready();
  }

  #takePlace() {
    if (!this.place) return;
    this.#stage = "ready";
    this.ask({ type: "enter", ticket: this.place.ticket, wish: this.place.wish, seen: this.#seen });
  }

  /**
   * @param {boolean} resumed
   * @param {number} lines How many the server has.
   */
  #resume(resumed, lines) {
    this.#stage = "entered";
    this.#wasForgotten = !resumed && Boolean(this.#seen);
    if (!resumed) [this.#unanswered, this.#seen] = [[], 0];
    for (const sent of this.#unanswered) this.ask({ type: "line", ...sent, seen: this.#seen });
    this.#linesSent = Math.max(lines, this.#unanswered.at(-1)?.number ?? 0);
  }

  /** @param {Frame} frame */
  #takeFrame(frame) {
    if (!this.place || this.#stage !== "entered") return;
    this.#seen = frame.number;
    if (frame.update.reply) this.#unanswered.shift();
    this.#keep({ ...this.place, wish: frame.back ?? this.place.wish });
    this.listener.frame(frame);
    if (this.#wasForgotten) this.listener.warning(AFRESH);
    this.#wasForgotten = false;
  }

  /** @param {Connection["place"]} place */
  #keep(place) {
    this.place = place;
    sessionStorage.setItem("place", JSON.stringify(place));
  }

  /** @param {number} delay */
  #openAgainIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.open(), delay);
  }
}
