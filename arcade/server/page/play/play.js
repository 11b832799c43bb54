// A match, from top to bottom: the players, the position, the latest result, the choices and the
// commands. Each keeps its height through a match, so that nothing moves under a finger.

import { Beats } from "./beats.js";
import { choicesView, isKeyboard } from "../widgets/choices.js";
import { Commands, moves, showRules } from "./commands.js";
import { showResults } from "../lobby/daily.js";
import { announce, button, capitalized, h, make, render } from "../shell/dom.js";
import { onSwipe } from "../shell/gestures.js";
import { icon } from "../shell/icons.js";
import { confirmFirst } from "../shell/layers.js";
import { players } from "./players.js";
import { ReplayControls } from "./replay.js";
import { ScreenView } from "../widgets/screen.js";
import { sharing } from "../shell/share.js";
import { askIfCostly } from "./stakes.js";
import { screenChanged } from "../shell/taps.js";
import { Typing } from "./typing.js";
import { fitWords } from "./words.js";

/** @import {Place} from "../shell/place.js" */
/** @import {Choice, Frame, Text, Tournament} from "../types.js" */

const CLOCK_EVERY_MS = 250;
/** @type {Record<string, string | undefined>} */
const ARROWS = { ArrowLeft: "←", ArrowUp: "↑", ArrowDown: "↓", ArrowRight: "→" };
/** The page shows what these say in its own way. */
const SHOWN_ELSEWHERE = [
  "help",
  "show",
  "over",
  "start",
  "room",
  "standings",
  "match",
  "again",
  "declined",
  "away",
  "back",
  "left",
  "daily",
  "offer",
  "joined",
];

const ANSWERS = ["!again", "!decline", "!draw", "!takeback", "!enter"];

export class Play {
  element = make(h("div", { class: "play" }));
  /** @type {Frame | null} */
  #frame = null;
  #received = 0;
  /** @type {Text[]} The latest result. */
  #news = [];
  /** @type {(() => void) | undefined} Leads to another match that waits for the player. */
  #toNext;
  #hasActed = false;
  /** @type {Tournament | null} */
  tournament = null;
  #send = (/** @type {string} */ line) => {
    const send = () => {
      // A second tap would mean something else by the time that it arrived.
      if (ANSWERS.includes(line) && this.place.pending.includes(line)) return;
      this.place.send(line);
      this.#draw();
    };
    if (this.#frame) askIfCostly(this.#frame.scene, line, send);
  };
  #screen = new ScreenView(
    (line) => this.#move(line),
    () => this.#draw(),
  );
  #typing = new Typing(this.#send, () => this.#draw());
  #commands = new Commands(this.#send);
  #beats = new Beats(() => this.#present(true));
  /** Whether the device has yet to reach the player whose turn it is. */
  #isCovered = false;
  #replay = new ReplayControls(this.#send);
  #clock = setInterval(() => void (this.#hasClock && this.#draw()), CLOCK_EVERY_MS);

  /**
   * @param {Place} place
   * @param {() => void} leave
   */
  constructor(place, leave) {
    this.place = place;
    this.leave = leave;
    new ResizeObserver(() => this.#draw()).observe(this.element);
    onSwipe(
      this.#screen.element,
      () => Boolean(this.#frame?.scene.time),
      (arrow) => {
        const choice = this.#choiceOn(arrow);
        if (choice) this.#choose(choice);
      },
    );
  }

  get link() {
    return this.#frame?.scene.link;
  }

  /** @param {(() => void) | undefined} toNext */
  offerNext(toNext) {
    if (!toNext !== !this.#toNext) screenChanged();
    this.#toNext = toNext;
    this.#draw();
  }

  close() {
    clearInterval(this.#clock);
    this.#beats.stop();
    this.#replay.moveTo(undefined);
  }

  /**
   * @param {Frame} frame
   * @param {Tournament | null} tournament That of the match, where the page has it.
   */
  show(frame, tournament) {
    this.tournament = tournament;
    const { update, scene } = frame;
    const notice = (/** @type {string} */ kind) =>
      update.events.find((event) => event.arcade && event.kind === kind);
    // After a start the player looks at this match, and moves on only after a move of their own.
    if (notice("match")) this.#hasActed = false;
    else if (update.reply) this.#hasActed = true;
    if (notice("bye")) return this.leave();
    if (!this.#frame || positionOf(this.#frame) !== positionOf(frame)) screenChanged();
    this.#beats.add(this.#frame, frame);
    this.#isCovered = Boolean(scene.cover);
    this.#takeNews(frame, Boolean(notice("match")));
    [this.#frame, this.#received] = [frame, performance.now()];
    document.title = `${update.your_turn ? "Your turn – " : ""}${scene.title}`;
    this.#replay.moveTo(scene.replay, scene.is_brisk);
    this.pauseIfUnseen();
    if (update.reply) {
      this.#screen.show(this.#interlude?.screen ?? scene.screen, false);
      this.#describeTyping(frame);
      this.#typing.answered(update.error !== null);
      this.#commands.onAnswer?.(update.error);
    }
    this.#present(update.events.some((event) => !event.arcade));
    const help = notice("help");
    if (help) showRules(scene.title, help.text);
    const daily = notice("daily");
    if (daily)
      showResults(
        scene.title,
        { summary: daily.text, table: [], next_in: daily.next_in ?? "" },
        false,
      );
    if (document.activeElement === document.body) this.#screen.active?.focus();
  }

  /** A run for one stops while the page is hidden, or a dialog lies over it. */
  pauseIfUnseen() {
    if (document.hidden || document.querySelector("dialog")) this.#pause();
  }

  #pause() {
    const { time, actions = [] } = this.#frame?.scene ?? {};
    const mayPause = time && time !== "paused" && actions.includes("save");
    if (mayPause && !this.place.pending.includes("!pause")) this.#send("!pause");
  }

  /** What is shown before the frame's own screen: one of the computer's moves, or the cover. */
  get #interlude() {
    const { cover, log = [] } = this.#frame?.scene ?? {};
    return this.#beats.current ?? (cover && this.#isCovered ? { screen: cover, log } : undefined);
  }

  /** @param {boolean} hasMoved */
  #present(hasMoved) {
    if (!this.#frame) return;
    if (this.#frame.scene.beats || this.#frame.scene.cover) screenChanged();
    this.#screen.show(this.#interlude?.screen ?? this.#frame.scene.screen, hasMoved);
    this.#screen.element.classList.toggle("swiped", this.#screen.isSteered);
    this.#draw();
  }

  /** The one button of an interlude. */
  #goOn() {
    const skip = () => {
      this.#beats.stop();
      this.#present(true);
    };
    if (this.#beats.current) return button("Skip", skip, { class: "wide" });
    const { scene, update } = /** @type {Frame} */ (this.#frame);
    const uncover = () => {
      this.#isCovered = false;
      announce([...this.#news.map(({ text }) => text), scene.screen.prompt].join(" "));
      this.#present(false);
    };
    return button(`I am ${scene.players[update.seat ?? 0].name}`, uncover, {
      class: "wide primary",
    });
  }

  /**
   * A choice's key presses it. Any other starts a line, so a word is never taken for its letters.
   * @param {KeyboardEvent} event
   */
  key(event) {
    const isBusy = event.target instanceof HTMLInputElement || document.querySelector("dialog");
    if (isBusy || this.#interlude || event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, isCharacter] = [ARROWS[event.key], /^\S$/u.test(event.key)];
    const time = this.#frame?.scene.time;
    const choice = this.#choiceOn(arrow ?? event.key);
    const column = this.#screen.active?.lineForDigit(event.key);
    if (time === "paused" && ["p", " ", "Escape"].includes(event.key)) this.#send("!resume");
    else if (choice) {
      // Holding a key repeats it only where that steers.
      if (!event.repeat || (time && arrow && arrow !== "↑")) this.#choose(choice);
    } else if (time && ["p", "Escape"].includes(event.key)) this.#pause();
    else if (column) this.#move(column);
    else {
      const takesTyping = this.#frame?.update.your_turn && (!time || this.#screen.active);
      if (isCharacter && (takesTyping || event.key === "!")) this.#typing.open();
      return;
    }
    event.preventDefault();
  }

  /** @param {string} pressed */
  #choiceOn(pressed) {
    return this.#screen.choices
      .filter((set) => !set.frozen && !set.keypad && !isKeyboard(set))
      .flatMap(({ items }) => items)
      .find(
        ({ key, primary }) =>
          key?.toLowerCase() === pressed.toLowerCase() ||
          (primary && pressed === " " && this.#frame?.scene.time),
      );
  }

  askToLeave() {
    const actions = this.#frame?.scene.actions ?? [];
    const toStandings = this.#frame?.scene.decision?.choices.find(({ line }) => line === "!watch");
    if (toStandings) this.#send(toStandings.line);
    else if (!actions.includes("resign") || actions.includes("save") || this.#frame?.scene.waits)
      this.leave();
    else confirmFirst("Leave this match?", "Leaving gives it up.", "Leave", this.leave);
  }

  get #hasClock() {
    const scene = this.#frame?.scene;
    return Boolean(
      scene?.decision?.wait || scene?.players.some(({ clock }) => clock !== undefined),
    );
  }

  /**
   * @param {Frame} frame
   * @param {boolean} isNewMatch
   */
  #takeNews({ update, scene }, isNewMatch) {
    const { events, error, reply } = update;
    const notes = events.filter(({ arcade, kind }) => arcade && !SHOWN_ELSEWHERE.includes(kind));
    const sentences = events.filter(({ arcade }) => !arcade).map(({ text }) => text);
    const told = sentences.length;
    if (reply || notes.length + told > 0 || isNewMatch || !this.#frame || update.view === null) {
      const latest = (told > 0 ? sentences : scene.log)
        .slice(-2)
        .map((text) => ({ text, tone: "" }));
      const remarks = notes.map(({ kind, text }) => ({
        text,
        tone: ["warning", "mistake"].includes(kind) ? "bad" : "strong",
      }));
      if (error)
        remarks.push({ text: capitalized(error.replace(/^Invalid input: /, "")), tone: "bad" });
      this.#news = told === 0 && remarks.length > 0 ? remarks : [...latest, ...remarks];
    }
    const spoken = events.filter(({ arcade, kind }) => !arcade || !["help", "over"].includes(kind));
    if (scene.cover) announce(scene.cover.prompt);
    else if ((reply && !scene.time) || spoken.length > 0)
      announce(
        [...spoken.slice(-12).map(({ text }) => text), error ?? scene.screen.prompt].join(" "),
      );
  }

  #draw() {
    if (!this.#frame) return;
    const frame = this.#frame;
    const { update, scene } = frame;
    const elapsed = performance.now() - this.#received;
    const invitation = update.view === null && scene.link;
    const stakes = scene.replay
      ? "replay"
      : update.seat === null && update.view !== null
        ? "watching"
        : scene.rated && (update.practice ? "practice" : "rated");
    const showMenu = () =>
      this.#commands.showMenu(frame, this.tournament, this.#screen.legend(), () =>
        this.#typing.open(),
      );
    const needsTyping = this.#describeTyping(frame);
    const isTypingAside = this.#typing.isOpen && !needsTyping;
    const interlude = this.#interlude;
    const { screen, log } = interlude ?? scene;
    const news = interlude
      ? log.slice(-1).map((text) => ({ text, tone: "" }))
      : scene.decision
        ? [...this.#news, { text: scene.decision.text, tone: "strong" }]
        : this.#news;
    const prompt = this.#prompt(screen.prompt);
    const modes = [
      scene.review?.is_on && "reviewing",
      this.#screen.isSteered && !update.over && !scene.replay && "steered",
      scene.decision && "deciding",
      update.over && "over",
      needsTyping && "typed",
    ];
    const hands = {
      pending: this.place.pending,
      isTimed: Boolean(scene.time),
      choose: this.#choose,
      press: this.#typing.press.bind(this.#typing),
      takes: this.#typing.takes.bind(this.#typing),
    };
    render(
      this.element,
      h(
        "header",
        {},
        button(icon("back"), () => this.askToLeave(), { class: "bare", "aria-label": "Lobby" }),
        h("div", { class: "facts" }, h("h1", {}, scene.title), h("small", {}, screen.status)),
        stakes && h("span", { class: "tag" }, stakes),
        button(icon("more"), showMenu, { class: "bare", "aria-label": "Menu" }),
      ),
      h(
        "main",
        { class: modes.filter(Boolean).join(" ") },
        players(frame, elapsed),
        h(
          "div",
          { class: invitation ? "stage inviting" : "stage" },
          this.#screen.element,
          invitation && sharing(invitation),
          scene.time &&
            scene.time !== "running" &&
            h("div", { class: "standstill", "aria-hidden": "true" }, screen.prompt),
        ),
        h(
          "div",
          { class: "result" },
          h(
            "div",
            { class: "words", tabindex: 0, role: "group", "aria-label": "The latest result" },
            h(
              "p",
              {
                class: `prompt ${(!interlude && update.outcome) || ""} ${prompt.length > 22 ? "" : "short"}`,
              },
              prompt,
            ),
            ...news.map(({ text, tone }) => h("p", { class: `news ${tone}` }, text)),
          ),
          h("div", { class: "controls" }, ...(this.#screen.active?.controls() ?? [])),
        ),
        h(
          "div",
          { class: this.#screen.isSteered && !scene.replay ? "hand with-pads" : "hand" },
          needsTyping && this.#typing.element,
          ...(scene.replay
            ? [this.#replay.hand(scene.replay, scene.review, this.place.pending.includes("review"))]
            : this.#screen.choices.map((set) => choicesView(set, hands))),
        ),
        h("div", { class: "history" }, moves(log)),
        h(
          "div",
          { class: "dock" },
          ...(interlude
            ? [this.#goOn()]
            : isTypingAside
              ? [this.#typing.element]
              : scene.replay
                ? this.#replay.dock(scene.replay, !scene.watch_only)
                : this.#commands.dock(frame, elapsed, this.#hasActed ? this.#toNext : undefined)),
        ),
      ),
    );
    fitWords(/** @type {HTMLElement} */ (this.element.querySelector(".words")));
  }

  /** @param {string} own The game's. */
  #prompt(own) {
    const { scene, update } = /** @type {Frame} */ (this.#frame);
    const people = scene.players.filter(({ bot }) => !bot);
    if (this.#typing.isLocked) return "Erase or clear that to go on.";
    if (this.place.isStuck) return "Your move is kept, and goes out once the connection is back.";
    const isShared =
      !scene.link && !scene.time && people.length > 1 && update.your_turn && !this.#interlude;
    return isShared ? `${scene.players[update.seat ?? 0].name}: ${own}` : own;
  }

  /**
   * Labels the box for typing, and gives whether this game needs it.
   * @param {Frame} frame
   */
  #describeTyping({ update, scene }) {
    const { choices, boards, hasCards } = this.#screen;
    const keypad = choices.find(({ keypad }) => keypad)?.keypad;
    const hasKeypad = keypad !== undefined;
    const hasLetters = choices.some(isKeyboard);
    const hasButtons =
      hasCards ||
      boards.length > 0 ||
      choices.some(({ items }) => items.some(({ partial }) => !partial));
    this.#typing.describe(
      hasKeypad ? "Type a sum" : hasLetters ? "Type a word" : "Type a move",
      keypad,
    );
    return (
      !scene.replay &&
      update.seat !== null &&
      (hasKeypad || hasLetters || (!hasButtons && !update.over))
    );
  }

  #choose = (/** @type {Choice} */ choice) => {
    if (!choice.partial) return this.#move(choice.line);
    this.#typing.start(choice.line);
    this.#typing.open();
  };

  /**
   * Against an opponent, a move that is made before the last is answered would be for a position
   * that the player hasn't seen.
   * @param {string} line
   */
  #move(line) {
    if (this.#interlude) return;
    const { pending } = this.place;
    // Quick keys are all meant, though not the ones that were pressed without a connection.
    const isQuick =
      this.#frame?.scene.time ||
      (this.#screen.isSteered && this.#frame?.scene.players.length === 1);
    if (isQuick) return void (this.place.isStuck || this.#send(line));
    const isAlone =
      (this.#frame?.scene.players.length ?? 0) < 2 && this.#frame?.update.view !== null;
    if (isAlone ? !pending.includes(line) : pending.length === 0) this.#send(line);
  }
}

/** @param {Frame} frame */
const positionOf = ({ scene }) =>
  scene.time ?? `${scene.screen.status} ${scene.screen.prompt} ${scene.decision?.text}`;
