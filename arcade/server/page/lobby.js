// The lobby: the player's own matches, who else is here, the games and the leaderboard.

import { button, h, make, render } from "./dom.js";
import { drawing, icon } from "./icons.js";
import { menu } from "./layers.js";
import { byMatch, showSaves } from "./saves.js";
import { table } from "./screen.js";
import { askOptions } from "./setup.js";
import { screenChanged } from "./taps.js";

/** @import {Child} from "./dom.js" */
/** @import {Desk, Game, Posting, Response, Room, Save, Standing} from "./types.js" */

/** A longer list would push the games off a phone's screen. */
const FIRST_ROWS = 3;
const LEADERS = 10;

export class Lobby {
  element = make(h("div", { class: "lobby" }));
  /** @type {Game[]} */
  #games = [];
  /** @type {Standing[]} */
  #standings = [];
  /** @type {{name: string, rating: number} | null} */
  #player = null;
  /** @type {{rooms: Room[], saves: Save[], waiting: Posting[], tournaments: Posting[], matches: Posting[], own: Posting[]}} */
  #lists = { rooms: [], saves: [], waiting: [], tournaments: [], matches: [], own: [] };
  /** @type {Set<string>} The headings of the lists that are shown whole. */
  #unfolded = new Set();
  #layout = "";

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
  }

  /** @param {{name: string, rating: number} | null} player */
  async open(player) {
    if (player?.name !== this.#player?.name)
      Object.assign(this.#lists, { rooms: [], saves: [], own: [] });
    this.#player = player;
    this.#draw();
    if (this.#games.length === 0) this.#games = (await fetched("/api/games")) ?? [];
    this.#draw();
    this.#standings = (await fetched("/api/ratings")) ?? this.#standings;
    this.#draw();
  }

  /** @param {Response} lists */
  take(lists) {
    Object.assign(this.#lists, lists);
    this.#draw();
  }

  #draw() {
    const { rooms, saves, waiting, matches, own: entered } = this.#lists;
    const tournaments = this.#lists.tournaments.filter(
      ({ id }) => !entered.some((own) => own.id === id),
    );
    if (this.element.isConnected)
      document.title = entered.some(({ is_due }) => is_due) ? "Your turn – Arcade" : "Arcade";
    const saved = byMatch(saves);
    /** @type {(over: boolean) => Child[]} */
    const savedRows = (over) =>
      saved.filter(([latest]) => latest.over === over).map((ofOne) => this.#saved(ofOne));
    // A tournament's match is reached through its tournament.
    const ownRooms = rooms.filter((room) => !room.arranged);
    const own = [
      ...entered.map((posting) => this.#posting(posting, "Return")),
      ...ownRooms.map((room) => this.#room(room)),
      ...savedRows(false),
    ];
    const others = matches.filter(({ id }) => !rooms.some((room) => room.id === id));
    const layout = JSON.stringify([
      own.length,
      ...[waiting, tournaments, others].map((list) => list.map(({ id }) => id)),
    ]);
    if (layout !== this.#layout) screenChanged();
    this.#layout = layout;
    const rating =
      this.#standings.find(({ name }) => name === this.#player?.name)?.rating ??
      this.#player?.rating;
    const who = this.#player
      ? [h("b", {}, this.#player.name), h("small", {}, ` ${rating}`)]
      : ["Sign in"];
    render(
      this.element,
      h(
        "header",
        {},
        h("h1", {}, h("img", { src: "/page/icon.svg", alt: "" }), "Arcade"),
        button([icon("player"), ...who], this.desk.showAccount, { class: "chip account" }),
      ),
      h(
        "main",
        {},
        h(
          "div",
          { class: "live" },
          this.#section("Your matches", own),
          this.#section(
            "Waiting for an opponent",
            waiting.map((posting) => this.#posting(posting, "Join")),
          ),
          this.#section(
            "Tournaments",
            tournaments.map((posting) => this.#posting(posting, "Open")),
          ),
          this.#section(
            "Playing now",
            others.map((posting) => this.#posting(posting, "Watch")),
          ),
        ),
        h(
          "section",
          { class: "games" },
          h("h2", {}, "Games"),
          h(
            "div",
            { class: "cards" },
            ...this.#games.map((game) => this.#card(game)),
            this.#tournamentCard(),
          ),
        ),
        h(
          "div",
          { class: "past" },
          this.#leaderboard(),
          this.#section("Saved endings", savedRows(true)),
        ),
      ),
    );
  }

  /**
   * @param {string} heading
   * @param {Child[]} rows
   */
  #section(heading, rows) {
    if (rows.length === 0) return null;
    const [shown, more] = this.#folded(heading, rows, FIRST_ROWS);
    return h(
      "section",
      { "aria-label": heading },
      h("h2", {}, heading),
      h("div", { class: "panel" }, h("ul", {}, ...shown), more),
    );
  }

  /**
   * The rows to show, and the button for the rest.
   * @template Row
   * @param {string} heading
   * @param {Row[]} rows
   * @param {number} most
   * @returns {[Row[], Child]}
   */
  #folded(heading, rows, most) {
    if (rows.length <= most || this.#unfolded.has(heading)) return [rows, null];
    const unfold = () => {
      this.#unfolded.add(heading);
      this.#draw();
    };
    return [
      rows.slice(0, most),
      button(`Show all ${rows.length}`, unfold, { class: "bare unfold" }),
    ];
  }

  /** @param {Room} room */
  #room({ id, game, vs, age }) {
    const go = () => this.desk.go({ kind: "room", id, watch: false }, true);
    return this.#row(
      game,
      `${this.#titleOf(game)} vs ${vs}`,
      `Last move ${age}`,
      button("Return", go, { class: "primary" }),
    );
  }

  /** @param {Save[]} saves Of one match. */
  #saved(saves) {
    const [{ game, vs, progress, age, over, name }] = saves;
    const title = this.#titleOf(game) + (vs ? ` vs ${vs}` : "");
    const go = () => this.desk.go({ kind: "load", save: name, replay: over }, true);
    const named = saves.find((save) => !save.autosave)?.name;
    return this.#row(
      game,
      title,
      [named, progress, age].filter(Boolean).join(" · "),
      button(over ? "Replay" : "Continue", go, { class: "tinted" }),
      button(icon("more"), () => showSaves(title, saves, this.desk), {
        class: "bare",
        "aria-label": `More for ${title}`,
      }),
    );
  }

  /**
   * @param {Posting} posting
   * @param {"Join" | "Open" | "Watch" | "Return"} verb
   */
  #posting({ id, game, title, remark, is_due }, verb) {
    const watch = verb === "Watch";
    const go = () =>
      this.desk.go(watch ? { kind: "room", id, watch } : { kind: "visit", id }, !watch);
    const facts = is_due ? "Your match is on!" : `${this.#titleOf(game)} · ${remark}`;
    return this.#row(
      game,
      title,
      facts,
      button(verb, go, { class: is_due ? "primary" : "tinted" }),
    );
  }

  #tournamentCard() {
    const forTwo = this.#games.filter(({ seats }) => seats > 1);
    const pickGame = () =>
      menu(
        "A tournament of which game?",
        forTwo.map((game) => [game.title, () => askOptions(game, this.desk, true)]),
      );
    return (
      forTwo.length > 0 &&
      h(
        "article",
        { class: "card", "aria-label": "Tournament" },
        h("span", { class: "emblem", "aria-hidden": "true", "--hue": 25 }, icon("cup")),
        h(
          "div",
          { class: "facts" },
          h("h3", {}, "Tournament"),
          h("p", {}, "For a room full of people, by one link."),
        ),
        h("div", { class: "buttons" }, button("Open a tournament", pickGame, { class: "tinted" })),
      )
    );
  }

  /**
   * @param {string} game
   * @param {string} title
   * @param {string} remark
   * @param {Child[]} buttons
   */
  #row(game, title, remark, ...buttons) {
    const facts = h("div", { class: "facts" }, h("b", {}, title), h("small", {}, remark));
    return h("li", { "aria-label": title }, this.#emblem(game), facts, ...buttons);
  }

  /** @param {Game} game */
  #card(game) {
    const flags = game.preferred.split(" ").filter(Boolean);
    // A calculator has no result to start afresh for, so it is as it was left.
    const left =
      !game.rated &&
      this.#lists.saves.find(
        (save) => save.game === game.id && save.autosave && game.form.length === 0,
      );
    const play = () =>
      this.desk.go(
        left
          ? { kind: "load", save: left.name, replay: false }
          : { kind: "play", game: game.id, flags },
        game.rated,
      );
    const more = game.seats > 1 ? "Friends and options" : game.form.length > 0 && "Options";
    return h(
      "article",
      { class: "card", "aria-label": game.title },
      this.#emblem(game.id),
      h("div", { class: "facts" }, h("h3", {}, game.title), h("p", {}, game.description)),
      h(
        "div",
        { class: "buttons" },
        button("Play", play, { class: "primary" }),
        more && button(more, () => askOptions(game, this.desk)),
      ),
    );
  }

  /** @param {string} id */
  #emblem(id) {
    const index = this.#games.findIndex((game) => game.id === id);
    const path = this.#games[index]?.emblem;
    return h(
      "span",
      { class: "emblem", "aria-hidden": "true", "--hue": 215 + 137 * index },
      path ? drawing(path, "") : id[0],
    );
  }

  #leaderboard() {
    if (this.#standings.length === 0) return null;
    const rows = this.#standings.map(({ rank, name, rating, games }) => {
      const isOwn = name === this.#player?.name;
      /** @param {"wins" | "losses"} kind */
      const sum = (kind) => Object.values(games).reduce((all, tally) => all + tally[kind], 0);
      const cells = [
        rank,
        isOwn ? `${name} (you)` : name,
        rating,
        `${sum("wins")}–${sum("losses")}`,
      ];
      return cells.map((cell) => ({ text: String(cell), tone: isOwn ? "mine" : "" }));
    });
    const [shown, more] = this.#folded("Leaderboard", rows, LEADERS);
    const list = table({ headings: ["#", "Player", "Points", "W–L"], rows: shown });
    return h("section", {}, h("h2", {}, "Leaderboard"), h("div", { class: "panel" }, list, more));
  }

  /** @param {string} game */
  #titleOf(game) {
    return this.#games.find(({ id }) => id === game)?.title ?? game;
  }
}

/** @param {string} path */
async function fetched(path) {
  const answer = await fetch(path).catch(() => null);
  return answer?.ok ? answer.json() : null;
}
