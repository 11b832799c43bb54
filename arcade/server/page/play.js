// All that surrounds a game's screen: the players, the prompt, the log and the commands.

import { announce, button, confirmFirst, dialog, fill, form, h } from "./dom.js";
import { ScreenView } from "./screen.js";

/** @import {Badge, Choice, Frame, ReplayPosition} from "./types.js" */

const REPLAY_STEP_MS = 600;
/** The screen shows what these say. */
const SILENT_KINDS = ["help", "show", "over", "start", "room", "standings", "match"];
const UNSPOKEN_KINDS = ["help", "over"];
/** @type {Record<string, string | undefined>} */
const ACTIONS = {
  again: "Play again",
  replay: "Replay",
  undo: "Undo",
  redo: "Redo",
  hint: "Hint",
  save: "Save",
  resign: "Resign",
};

export class Play {
  /** @type {Frame | null} */
  #frame = null;
  #received = 0;
  #replayTimer = 0;
  #clockTimer = setInterval(() => this.#drawPlayers(), 500);
  #title = h("h1");
  #players = h("div", { class: "players" });
  #status = h("p", { class: "status" });
  #prompt = h("p", { class: "prompt", tabindex: -1 });
  #notes = h("div", { class: "notes" });
  #invitation = h("div", { class: "invitation" });
  #actions = h("div", { class: "buttons actions" });
  #log = h("ol", { class: "log", "aria-label": "Latest moves" });
  #footer = h("div", { class: "footer" });
  #input = h("input", {
    "aria-label": "Type a move",
    placeholder: "Type a move, or !help",
    maxlength: 900,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });

  /**
   * @param {(line: string) => void} send
   * @param {() => void} leave
   */
  constructor(send, leave) {
    this.send = send;
    this.leave = leave;
    this.screen = new ScreenView(send, (choice) => this.#press(choice));
    const back = button("← Lobby", () => this.askToLeave());
    const rules = button("Rules", () => send("!help"));
    this.typing = form(() => this.#submit(), this.#input, h("button", {}, "Send"));
    this.typing.className = "typing";
    const headline = h("div", { class: "headline" }, this.#prompt, this.#notes);
    this.#footer.append(this.#log, this.typing);
    this.element = h(
      "div",
      { class: "play" },
      h("header", {}, back, this.#title, this.#players, this.#status, rules),
      h("main", {}, headline, this.#invitation, this.screen.element, this.#actions, this.#footer),
    );
  }

  close() {
    clearInterval(this.#clockTimer);
    clearTimeout(this.#replayTimer);
  }

  /** @param {Frame} frame */
  show(frame) {
    const { update, scene } = frame;
    if (update.events.some(({ kind, arcade }) => arcade && kind === "bye")) return this.leave();
    const focused = document.activeElement instanceof HTMLElement ? document.activeElement : null;
    const wasInside = !this.#frame || this.element.contains(focused);
    this.#frame = frame;
    this.#received = performance.now();
    document.title = `${update.your_turn ? "Your turn – " : ""}${scene.title}`;
    this.element.classList.toggle("hall", update.view === null && !update.your_turn);
    fill(this.#title, scene.title);
    const stakes = scene.replay
      ? "replay"
      : scene.rated && (update.practice ? "practice" : "rated");
    fill(this.#status, scene.screen.status, stakes && h("span", { class: "tag" }, stakes));
    fill(this.#prompt, scene.screen.prompt);
    this.#prompt.className = `prompt ${update.outcome ?? (update.your_turn ? "turn" : "")}`;
    fill(this.#log, ...scene.log.slice(-5).map((line) => h("li", {}, line)));
    this.#drawPlayers();
    this.#drawInvitation(update.view === null ? scene.link : undefined);
    this.#tell(frame);
    fill(this.#actions, ...(scene.replay ? this.#replayControls(scene.replay) : this.#commands()));
    this.screen.draw(scene.screen);
    this.#placeTyping(this.screen.isTyped && update.view !== null && update.seat !== null);
    if (wasInside && focused !== this.#input) this.#refocus(focused?.dataset.focus);
  }

  /**
   * @param {string} text
   * @param {string} tone
   */
  note(text, tone = "bad") {
    fill(this.#notes, h("p", { class: tone }, text));
    announce(text);
  }

  /**
   * A choice's key works wherever no text is being typed.
   * @param {KeyboardEvent} event
   */
  key(event) {
    const isBusy = event.target instanceof HTMLInputElement || document.querySelector("dialog");
    if (isBusy || event.ctrlKey || event.metaKey || event.altKey) return;
    const pressed = event.key.toLowerCase();
    const choice = this.screen.choices.find(({ key }) => key?.toLowerCase() === pressed);
    if (choice) {
      event.preventDefault();
      this.#press(choice);
    } else if (event.key.length === 1 && event.key !== " ") {
      if (!this.screen.choices.some(({ key }) => /\p{Ll}/u.test(key ?? ""))) this.#input.focus();
    }
  }

  /** @param {Frame} frame */
  #tell({ update, scene }) {
    const { events, error, reply } = update;
    const help = events.find((event) => event.arcade && event.kind === "help");
    if (help) {
      const link = scene.link && h("p", {}, `Others can watch at ${scene.link}`);
      dialog(scene.title, h("p", { class: "rules" }, help.text), link);
    }
    const notes = events.filter((event) => event.arcade && !SILENT_KINDS.includes(event.kind));
    const news = events.filter((event) => !event.arcade).slice(-2);
    if (reply || notes.length + news.length > 0 || update.view === null) {
      const lines = [...news, ...notes].map(({ kind, text, arcade }) =>
        h("p", { class: kind === "warning" ? "bad" : arcade ? "strong" : "faint" }, text),
      );
      fill(this.#notes, ...lines, error && h("p", { class: "bad" }, error));
    }
    const spoken = events.filter((event) => !event.arcade || !UNSPOKEN_KINDS.includes(event.kind));
    if (reply || spoken.length > 0) {
      const texts = spoken.slice(-12).map(({ text }) => text);
      announce([...texts, error ?? scene.screen.prompt].join(" "));
    }
  }

  /**
   * The text box stands above the screen where it is the way to move.
   * @param {boolean} isOnTop
   */
  #placeTyping(isOnTop) {
    // Moving it takes the focus away, so it stays put where it can.
    if (isOnTop !== this.#footer.contains(this.typing)) return;
    if (isOnTop) this.screen.element.before(this.typing);
    else this.#footer.append(this.typing);
  }

  #drawPlayers() {
    /** @type {(player: Badge, seat: number) => HTMLElement} */
    const badge = ({ name, bot, rating, away, clock }, seat) => {
      const left = Math.max(
        0,
        Math.floor(((clock ?? 0) + this.#received - performance.now()) / 1e3),
      );
      const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      return h(
        "span",
        { class: `badge ${seat === (this.#frame?.update.seat ?? 0) ? "mine" : "theirs"}` },
        h("b", {}, name),
        h("small", {}, away ? "away" : (bot ?? String(rating ?? ""))),
        clock !== undefined && h("span", { role: "timer", class: left < 10 ? "bad" : "" }, time),
      );
    };
    fill(this.#players, ...(this.#frame?.scene.rated ? this.#frame.scene.players.map(badge) : []));
  }

  /** @param {string | undefined} link */
  #drawInvitation(link) {
    if (link === this.#invitation.dataset.link) return;
    if (!link) {
      delete this.#invitation.dataset.link;
      return fill(this.#invitation);
    }
    this.#invitation.dataset.link = link;
    const code = h("img", { src: `${new URL(link).pathname}/qr.svg`, alt: "The link's QR code" });
    const field = h("input", { readonly: true, value: link, "aria-label": "The link" });
    field.addEventListener("focus", () => field.select());
    fill(this.#invitation, code, h("label", {}, "Others join with this link, or its code.", field));
  }

  #commands() {
    const { scene, update } = /** @type {Frame} */ (this.#frame);
    /** @param {string} action */
    const act = (action) => {
      const send = () => this.send(`!${action}`);
      if (action === "resign") confirmFirst("Give this match up?", "Resign", send);
      else if (action !== "hint" || update.practice) send();
      else confirmFirst("A hint makes this match practice.", "Take the hint", send);
    };
    // Undo and redo keep their places, so that nothing jumps under a finger.
    const isShown = (/** @type {string} */ action) =>
      scene.actions.includes(action) || (action.endsWith("do") && scene.actions.includes("save"));
    return Object.keys(ACTIONS)
      .filter(isShown)
      .map((action) =>
        button(ACTIONS[action], () => act(action), {
          class: action === "again" && "primary",
          disabled: !scene.actions.includes(action),
          "data-focus": action,
        }),
      );
  }

  /** @param {ReplayPosition} position */
  #replayControls({ step, steps }) {
    const isPlaying = this.#replayTimer !== 0 && step < steps;
    clearTimeout(this.#replayTimer);
    this.#replayTimer = isPlaying ? setTimeout(() => this.send("next"), REPLAY_STEP_MS) : 0;
    /** @type {(line: string, plays?: boolean) => void} */
    const go = (line, plays = false) => {
      clearTimeout(this.#replayTimer);
      this.#replayTimer = plays ? -1 : 0;
      this.send(line);
    };
    /** @type {(label: string, act: () => void, key?: string) => HTMLElement} */
    const control = (label, act, key = label) => button(label, act, { "data-focus": key });
    const attributes = { type: "range", min: 0, max: steps, "aria-label": "Step" };
    const slider = h("input", { ...attributes, value: step, "data-focus": "step" });
    slider.addEventListener("change", () => go(slider.value));
    const play = () => (isPlaying ? go(String(step)) : go(step < steps ? "next" : "first", true));
    return [
      control("Back", () => go("back")),
      control(isPlaying ? "Pause" : "Play", play, "play"),
      control("Next", () => go("next")),
      slider,
      control("Continue from here", () => go("continue")),
      control("Stop", () => go("stop")),
    ];
  }

  /**
   * Drawing replaces the elements, and a keyboard mustn't lose its place.
   * @param {string | undefined} label
   */
  #refocus(label) {
    const candidates = [
      `[data-focus="${CSS.escape(label ?? "")}"]:not(:disabled)`,
      ".board.active .window",
      ".prompt",
    ];
    const found = candidates.map((selector) => this.element.querySelector(selector)).find(Boolean);
    if (found instanceof HTMLElement) found.focus({ preventScroll: true });
  }

  /** @param {Choice} choice */
  #press(choice) {
    if (!choice.partial) return this.send(choice.line);
    this.#input.value = choice.line;
    this.#input.focus();
  }

  #submit() {
    if (this.#input.value.trim()) this.send(this.#input.value);
    this.#input.value = "";
  }

  askToLeave() {
    const actions = this.#frame?.scene.actions ?? [];
    if (!actions.includes("resign") || actions.includes("save")) this.leave();
    else confirmFirst("Leaving gives the match up.", "Leave", this.leave);
  }
}
