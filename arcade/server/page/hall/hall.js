// A tournament between matches: for an entrant, for the organiser, and on a projector.

import { showRules } from "../play/commands.js";
import { announce, button, h, make, render } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { Dialog, confirmFirst, menu, toast } from "../shell/layers.js";
import { askToCancel, askWhichResult, askWhomToRemove } from "./organiser.js";
import { sharing } from "../shell/share.js";
import { bracket, meetingCard, nameOf, standings } from "./standings.js";
import { screenChanged } from "../shell/taps.js";

/** @import {Child} from "../shell/dom.js" */
/** @import {Place} from "../shell/place.js" */
/** @import {Frame, Meeting, Part, Sheet} from "../types.js" */

const WIDE = matchMedia("(min-width: 60rem)");
/** A projector shows this many entrants at once, and turns to the next by itself. */
const PAGE = 32;
const PAGE_MS = 8000;
const WORTH_A_TOAST = ["warning", "watching", "removed", "corrected"];
/** @type {Record<string, string>} */
const MAIN_COMMANDS = {
  "!enter": "Enter the tournament",
  "!start": "Start the tournament",
  "!resume": "Resume",
  "!pause": "Pause",
  "!play": "Go to your match",
};

export class Hall {
  element = make(h("div", { class: "hall" }));
  /** @type {{sheet: Sheet, you: Part, link: string | undefined} | null} */
  #shown = null;
  #isWatching = false;
  #page = 0;
  /** @type {number | null} The first round of the bracket that the viewer has turned to. */
  #round = null;
  #timer = setInterval(() => {
    this.#page += 1;
    if (this.#isProjector) this.#draw();
  }, PAGE_MS);

  /**
   * @param {Place} place
   * @param {() => void} leave
   */
  constructor(place, leave) {
    // A second tap would only be refused.
    this.send = (/** @type {string} */ line) =>
      void (place.pending.includes(line) || place.send(line));
    // An entrant who goes to the lobby stays in the tournament, so there is nothing to ask.
    this.askToLeave = leave;
    WIDE.onchange = () => this.#draw();
  }

  close() {
    clearInterval(this.#timer);
    WIDE.onchange = null;
  }

  /**
   * @param {Frame} frame
   * @param {{sheet: Sheet, you: Part}} data
   */
  show({ update, scene, back }, { sheet, you }) {
    this.#isWatching = back?.kind === "room" && back.watch;
    if (this.#shown?.sheet.phase !== sheet.phase) screenChanged();
    if (String(this.#shown?.you.brief) !== String(you.brief)) announce(you.brief.join(" "));
    this.#shown = { sheet, you, link: scene.link };
    document.title = sheet.title;
    this.#draw();
    for (const { kind, text, arcade } of update.events) {
      if (arcade && kind === "help") showRules("Tournaments", text);
      if (arcade && WORTH_A_TOAST.includes(kind)) toast(text, true);
    }
    if (update.error) toast(update.error, true);
  }

  get #isProjector() {
    return WIDE.matches && this.#isWatching;
  }

  #draw() {
    if (!this.#shown) return;
    const { sheet, you } = this.#shown;
    const commands = Object.keys(MAIN_COMMANDS).filter((line) => you.commands.includes(line));
    const buttons = commands.map((line) =>
      button(MAIN_COMMANDS[line], () => this.send(line), {
        class: line === "!pause" || line !== commands.at(-1) ? "" : "primary",
      }),
    );
    const manage = [
      you.commands.includes("!correct") &&
        button("Correct…", () => askWhichResult(sheet, this.send)),
      you.commands.includes("!remove") &&
        button("Remove…", () => askWhomToRemove(sheet, this.send)),
      you.commands.includes("!cancel") && button("Cancel…", () => askToCancel(this.send)),
    ];
    this.element.classList.toggle("projector", this.#isProjector);
    this.element.classList.toggle(
      "few-rows",
      sheet.rows.length <= PAGE / 2 && sheet.rounds < PAGE / 2,
    );
    render(
      this.element,
      h(
        "header",
        {},
        button(icon("back"), this.askToLeave, { class: "bare", "aria-label": "Lobby" }),
        h("div", { class: "facts" }, h("h1", {}, sheet.title), h("small", {}, sheet.status)),
        button(icon("more"), () => this.#showMenu(), { class: "bare", "aria-label": "Menu" }),
      ),
      h(
        "main",
        {},
        h(
          "div",
          { class: `brief ${sheet.phase}` },
          sheet.phase === "finished" && icon("cup"),
          h(
            "div",
            { class: "facts" },
            h("b", {}, you.brief[0]),
            h("span", {}, you.brief.slice(1).join(" ")),
          ),
          h("div", { class: "buttons" }, ...buttons, ...manage),
        ),
        h(
          "div",
          { class: "boards" },
          ...(sheet.round === 0
            ? this.#roster(sheet)
            : sheet.is_knockout
              ? this.#knockout(sheet)
              : this.#league(sheet)),
        ),
      ),
    );
  }

  /** @param {Sheet} sheet */
  #roster(sheet) {
    const { link, you } = this.#shown ?? {};
    const [rows, page] = this.#paged(sheet.rows, 2 * PAGE);
    const names = rows.map((row) =>
      h("li", { class: row.name === you?.name && "own" }, nameOf(row)),
    );
    return [
      link && section("Others enter with this link", "side", sharing(link)),
      section(`Entrants${page}`, "", h("ul", { class: "roster" }, ...names)),
    ];
  }

  /** @param {Sheet} sheet */
  #league(sheet) {
    const [rows, page] = this.#paged(sheet.rows, PAGE);
    const look = {
      own: this.#shown?.you.name ?? null,
      isWide: WIDE.matches,
      mostRounds: this.#isProjector ? PAGE : Infinity,
    };
    const all = sheet.meetings.at(-1) ?? [];
    const [meetings] = this.#paged(
      all.filter(({ progress }) => WIDE.matches || progress === "playing"),
      PAGE / 2,
    );
    const round =
      meetings.length > 0 &&
      section(
        `Round ${sheet.round}`,
        "side",
        h("div", { class: "pairings" }, ...meetings.map((meeting) => this.#card(meeting))),
      );
    return [section(`Standings${page}`, "", standings(sheet, rows, look)), round];
  }

  /** @param {Sheet} sheet */
  #knockout(sheet) {
    const most = Math.min(sheet.rounds, WIDE.matches ? 5 : 2);
    const latest = sheet.rounds - most;
    const first = this.#round ?? Math.min(sheet.round - 1, latest);
    const matches = 2 ** (sheet.rounds - 1 - first);
    const [slots, page] = this.#paged([...Array(matches).keys()], PAGE / 2);
    /** @type {(label: string, by: number) => Child} */
    const turn = (label, by) =>
      button(
        label,
        () => {
          this.#round = first + by;
          this.#draw();
        },
        { off: first + by < 0 || first + by > latest, class: "repeats" },
      );
    const turning =
      latest > 0 &&
      !this.#isProjector &&
      h("div", { class: "buttons ends" }, turn("Earlier rounds", -1), turn("Later rounds", 1));
    const removed = sheet.rows.filter((row) => row.removed).map(({ name }) => h("li", {}, name));
    const part = { first, rounds: most, top: slots[0], size: slots.length };
    return [
      section(
        `Bracket${page}`,
        "",
        turning,
        bracket(sheet, part, (meeting, missing) => this.#card(meeting, missing)),
      ),
      removed.length > 0 && section("Removed", "side", h("ul", { class: "roster" }, ...removed)),
    ];
  }

  /**
   * @param {Meeting} meeting
   * @param {string} [missing]
   */
  #card(meeting, missing) {
    const { you } = this.#shown ?? {};
    const watch = you?.commands.includes("!watch")
      ? (/** @type {string} */ name) => this.send(`!watch ${name}`)
      : null;
    return meetingCard(meeting, you?.name ?? null, watch, missing);
  }

  /**
   * What a projector shows now of a long list, and which page that is.
   * @template Item
   * @param {Item[]} items
   * @param {number} size
   * @returns {[Item[], string]}
   */
  #paged(items, size) {
    const pages = Math.ceil(items.length / size);
    if (!this.#isProjector || pages < 2) return [items, ""];
    const page = this.#page % pages;
    return [items.slice(page * size, (page + 1) * size), `, page ${page + 1} of ${pages}`];
  }

  #showMenu() {
    if (!this.#shown) return;
    const { sheet, you, link = `${location.origin}/r/${sheet.id}` } = this.#shown;
    const withdraw = () =>
      confirmFirst("Withdraw?", "That gives up your remaining matches.", "Withdraw", () =>
        this.send("!withdraw yes"),
      );
    menu(sheet.title, [
      ["Rules", () => this.send("!help")],
      ["Share the link", () => new Dialog("The tournament's link", sharing(link))],
      ["Open the projector's view", () => open(`/r/${sheet.id}?watch`, "_blank", "noopener")],
      ["Download the standings", () => open(`/r/${sheet.id}/standings.csv`)],
      you.commands.includes("!withdraw") && ["Withdraw", withdraw],
    ]);
  }
}

/**
 * @param {string} heading
 * @param {string} kind
 * @param {Child[]} children
 */
const section = (heading, kind, ...children) =>
  h("section", { class: kind }, h("h2", {}, heading), ...children);
