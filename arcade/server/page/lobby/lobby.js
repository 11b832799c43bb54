// The lobby: the player's own matches, who else is here, the games and the leaderboard.

import { dailyRow } from "./daily.js";
import { button, h, make, render } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { menu } from "../shell/layers.js";
import { Leaderboard } from "./leaderboard.js";
import { finishedRow } from "./profile.js";
import { byMatch, showSaves } from "./saves.js";
import { askOptions } from "./setup.js";
import { screenChanged } from "../shell/taps.js";

/** @import {Child} from "../shell/dom.js" */
/** @import {Games} from "../shell/games.js" */
/** @import {Daily, Desk, Game, Posting, Response, Room, Save, Suggestion} from "../types.js" */

/** A longer list would push the games off a phone's screen. */
const FIRST_ROWS = 3;
const PAGE = 20;
/** @type {Record<string, [string, string, boolean]>} In words, its button, and whether it is the player's move. */
const WAITS = {
  turn: ["Your turn", "Return", true],
  offer: ["They have made you an offer", "Open", true],
  invitation: ["You are invited", "Open", true],
  rematch: ["A rematch is on offer", "Open", true],
  opponent: ["Their turn", "Return", false],
  guest: ["Waiting for an answer", "Open", false],
  result: ["It has ended", "See how", false],
};

export class Lobby {
  element = make(h("div", { class: "lobby" }));
  /** @type {{name: string, rating: number} | null} */
  #player = null;
  /** @type {{rooms: Room[], saves: Save[], waiting: Posting[], tournaments: Posting[], matches: Posting[], own: Posting[], finished: Posting[], dailies: Daily[], suggestions: Suggestion[]}} */
  #lists = {
    rooms: [],
    saves: [],
    waiting: [],
    tournaments: [],
    matches: [],
    own: [],
    finished: [],
    dailies: [],
    suggestions: [],
  };
  /** @type {Map<string, number>} How many rows each list shows, once more have been asked for. */
  #unfolded = new Map();
  #layout = "";

  /**
   * @param {Games} games
   * @param {Desk} desk
   */
  constructor(games, desk) {
    this.games = games;
    this.desk = desk;
    this.leaderboard = new Leaderboard(games, desk.showProfile, () => this.#draw());
  }

  /** @param {{name: string, rating: number} | null} player */
  async open(player) {
    if (player?.name !== this.#player?.name)
      Object.assign(this.#lists, { rooms: [], saves: [], own: [], suggestions: [] });
    this.#player = player;
    this.#draw();
    await this.games.load();
    this.#draw();
    await this.leaderboard.load();
  }

  /**
   * @param {Response} lists
   * @returns {boolean} Whether a tournament has left the open ones.
   */
  take(lists) {
    const open = this.#lists.tournaments.length;
    Object.assign(this.#lists, lists);
    this.#draw();
    return this.#lists.tournaments.length < open;
  }

  /** @param {string | undefined} link That of the match which the player is in. */
  nextTurn(link) {
    return this.#lists.rooms.find((room) => room.your_turn && !link?.endsWith(`/${room.id}`));
  }

  #draw() {
    const { rooms, saves, waiting, matches, own: entered } = this.#lists;
    const tournaments = this.#lists.tournaments.filter(
      ({ id }) => !entered.some((own) => own.id === id),
    );
    // A tournament's match is reached through its tournament, unless it is a league's.
    const ownRooms = rooms.filter((room) => !room.arranged || room.deadline);
    const turns =
      ownRooms.filter((room) => room.your_turn).length +
      entered.filter(({ is_due }) => is_due).length;
    const offers = rooms.filter(({ waits }) => waits !== "turn" && WAITS[waits]?.[2]).length;
    const news =
      turns > 0 ? `(${turns}) Your turn – ` : offers > 0 ? "You are asked to play – " : "";
    if (this.element.isConnected) document.title = `${news}Arcade`;
    const saved = byMatch(saves);
    /** @type {(hasEnded: boolean) => Child[]} */
    const savedRows = (hasEnded) =>
      saved.filter(([latest]) => latest.has_ended === hasEnded).map((ofOne) => this.#saved(ofOne));
    /** @type {(isDue: boolean) => Child[]} */
    const tournamentRows = (isDue) =>
      entered
        .filter(({ is_due = false }) => is_due === isDue)
        .map((it) => this.#posting(it, "Return"));
    const own = [
      ...tournamentRows(true),
      ...ownRooms.map((room) => this.#room(room)),
      ...tournamentRows(false),
      ...savedRows(false),
    ];
    const others = matches.filter(({ id }) => !rooms.some((room) => room.id === id));
    const { dailies } = this.#lists;
    const daily = this.#section(
      "Daily challenge",
      dailies.map((one) => dailyRow(one, this.games, this.desk)),
      2,
    );
    // A newcomer sees the games first.
    const isDue = this.#player && dailies.some(({ attempt }) => attempt !== "over");
    const layout = JSON.stringify([
      own.length,
      rooms.map(({ id }) => id),
      isDue,
      ...[waiting, tournaments, others].map((list) => list.map(({ id }) => id)),
    ]);
    if (layout !== this.#layout) screenChanged();
    this.#layout = layout;
    const player = this.#player;
    const groups = [...new Set(this.games.all.map(({ group }) => group))].filter(Boolean);
    const who = player
      ? [
          h("b", {}, player.name),
          h("small", {}, ` ${this.leaderboard.pointsOf(player.name) ?? player.rating}`),
        ]
      : ["Sign in"];
    render(
      this.element,
      h(
        "header",
        {},
        h("h1", {}, h("img", { src: "/page/icon.svg", alt: "" }), "Arcade"),
        player &&
          button(icon("replay"), () => this.desk.showProfile(player.name), {
            class: "bare history-of",
            "aria-label": "Your history",
          }),
        button([icon("player"), ...who], this.desk.showAccount, { class: "chip account" }),
      ),
      h(
        "main",
        {},
        h(
          "div",
          { class: "live" },
          this.#section("Your matches", own, Math.max(turns + offers, FIRST_ROWS)),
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
          isDue && daily,
        ),
        h(
          "section",
          { class: "games" },
          h("h2", {}, "Games"),
          h("div", { class: "cards" }, ...this.#cards("")),
          ...groups.flatMap((group) => [
            h("h2", {}, group),
            h("div", { class: "cards" }, ...this.#cards(group)),
          ]),
          h("h2", {}, "For a crowd"),
          h("div", { class: "cards" }, this.#tournamentCard()),
        ),
        h(
          "div",
          { class: "past" },
          !isDue && daily,
          this.leaderboard.view(player?.name),
          this.#section(
            "Finished tournaments",
            this.#lists.finished.map((it) => finishedRow(it, this.games, this.desk)),
          ),
          this.#section("Saves of finished matches", savedRows(true)),
        ),
      ),
    );
  }

  /**
   * @param {string} heading
   * @param {Child[]} rows
   * @param {number} first How many are shown before more are asked for.
   */
  #section(heading, rows, first = FIRST_ROWS) {
    if (rows.length === 0) return null;
    const shown = rows.slice(0, this.#unfolded.get(heading) ?? first);
    const hidden = rows.length - shown.length;
    const unfold = () => {
      this.#unfolded.set(heading, shown.length + PAGE);
      this.#draw();
    };
    const label = hidden > PAGE ? `Show ${PAGE} more of ${rows.length}` : `Show all ${rows.length}`;
    const more = hidden > 0 && button(label, unfold, { class: "bare unfold" });
    return h(
      "section",
      { "aria-label": heading },
      h("h2", {}, heading),
      h("div", { class: "panel" }, h("ul", {}, ...shown), more),
    );
  }

  /** @param {Room} room */
  #room({ id, game, vs, age, waits, time_left }) {
    const go = () => this.desk.go({ kind: "visit", id }, true);
    const [state, verb, isUrgent] = WAITS[waits] ?? WAITS.opponent;
    const time = time_left
      ? `${time_left} left`
      : ["turn", "opponent"].includes(waits) && `last move ${age}`;
    return this.games.row(
      game,
      `${this.games.titleOf(game)} ${vs ? `vs ${vs}` : "by link"}`,
      [state, time].filter(Boolean).join(" · "),
      button(verb, go, { class: isUrgent ? "primary" : "tinted" }),
    );
  }

  /** @param {Save[]} saves Of one match. */
  #saved(saves) {
    const [{ game, people, vs, progress, age, has_ended, name, autosave, daily }] = saves;
    const whom = people.length > 1 ? `: ${people.join(", ")}` : vs ? ` vs ${vs}` : "";
    const title = this.games.titleOf(game) + whom;
    const go = () => this.desk.go({ kind: "load", save: name, replay: has_ended }, true);
    const named = saves.find((save) => !save.autosave)?.name;
    // The progress is that of the first, so only its own name may stand before that.
    const facts = autosave
      ? [daily && "Today's challenge", progress, age, named && `has the save ${named}`]
      : [name, progress, age];
    return this.games.row(
      game,
      title,
      facts.filter(Boolean).join(" · "),
      button(has_ended ? "Replay" : "Continue", go, { class: "tinted" }),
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
    const facts = is_due ? "Your match is on!" : `${this.games.titleOf(game)} · ${remark}`;
    return this.games.row(
      game,
      title,
      facts,
      button(verb, go, { class: is_due ? "primary" : "tinted" }),
    );
  }

  #tournamentCard() {
    const forTwo = this.games.all.filter((game) => game.fewest_seats <= 2 && game.most_seats >= 2);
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

  /** @param {string} group */
  #cards(group) {
    return this.games.all.filter((game) => game.group === group).map((game) => this.#card(game));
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
    const suggested = this.#lists.suggestions.find((suggestion) => suggestion.game === game.id);
    const play = () =>
      this.desk.go(
        left
          ? { kind: "load", save: left.name, replay: false }
          : { kind: "play", game: game.id, flags, vs: game.seats > 1 ? suggested?.bot : undefined },
        game.rated,
      );
    const more =
      game.most_seats > 1
        ? game.scored
          ? "Friends"
          : "Friends and options"
        : game.form.length > 0 && "Options";
    return h(
      "article",
      { class: "card", "aria-label": game.title },
      this.games.emblem(game.id),
      h(
        "div",
        { class: "facts" },
        h("h3", {}, game.title),
        h("p", {}, suggested ? ladderText(suggested) : game.description),
      ),
      h(
        "div",
        { class: "buttons" },
        button("Play", play, { class: "primary" }),
        game.scored && button("Scores", () => this.desk.showScores(game.id)),
        more && button(more, () => askOptions(game, this.desk, false, suggested?.bot)),
      ),
    );
  }
}

/** @param {Suggestion} suggestion */
function ladderText({ bot, records }) {
  const beaten = records.filter((record) => record.beaten).map(({ name }) => name);
  return `${beaten.length > 0 ? `You have beaten ${beaten.join(", ")}. ` : ""}Next opponent: ${bot}.`;
}
