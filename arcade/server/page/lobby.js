// The games, the form that is made from a game's flags, the saves and the leaderboard.

import { button, confirmFirst, dialog, fill, form, h } from "./dom.js";
import { table } from "./screen.js";

/** @import {Field, Game, Room, Save, Standing, Wish} from "./types.js" */
/**
 * @typedef {object} Desk
 * @property {(wish: Wish, needsName: boolean) => void} go
 * @property {() => void} changePlayer
 * @property {(save: string) => void} deleteSave
 */

/** @type {[string, string][]} */
const PEOPLE = [
  ["friend", "A friend, by link"],
  ["human", "Anyone who is waiting"],
  ["round-robin", "A round-robin tournament"],
  ["knockout", "A knockout tournament"],
];

export class Lobby {
  #player = h("div", { class: "players" });
  #rooms = h("section", { class: "panel", hidden: true });
  #saves = h("section", { class: "panel", hidden: true });
  #leaders = h("section", { class: "panel" });
  /** @type {Standing[]} */
  #standings = [];
  /** @type {string | undefined} */
  #name;
  error = h("p", { class: "error", role: "alert" });

  /**
   * @param {Game[]} games
   * @param {Desk} desk
   */
  constructor(games, desk) {
    this.games = games;
    this.desk = desk;
    const sign = h("h1", {}, h("img", { src: "/page/icon.svg", alt: "" }), "Arcade");
    const cards = h("div", { class: "cards" }, ...games.map((game, at) => this.#card(game, at)));
    const panels = h("div", { class: "panels" }, this.#saves, this.#leaders);
    const main = h("main", {}, this.error, this.#rooms, cards, panels);
    this.element = h("div", { class: "lobby" }, h("header", {}, sign, this.#player), main);
  }

  /** @param {string | undefined} name */
  async refresh(name) {
    this.#name = name;
    this.#drawStandings();
    const answer = await fetch("/api/ratings").catch(() => null);
    if (answer?.ok) this.#standings = await answer.json();
    this.#drawStandings();
  }

  /** @param {Room[]} rooms */
  showRooms(rooms) {
    /** @param {Room} room */
    const item = ({ id, game, vs, age }) => {
      const go = () => this.desk.go({ kind: "room", id, watch: false }, true);
      const title = h("b", {}, `${this.#titleOf(game)} vs ${vs}`);
      const facts = h("div", {}, title, h("small", {}, `Last move ${age}`));
      return h("li", {}, facts, button("Return to your match", go, { class: "primary" }));
    };
    this.#rooms.hidden = rooms.length === 0;
    fill(this.#rooms, h("ul", { class: "saves" }, ...rooms.map(item)));
  }

  /** @param {Save[]} saves */
  showSaves(saves) {
    this.#saves.hidden = saves.length === 0;
    const list = h("ul", { class: "saves" }, ...saves.map((save) => this.#save(save)));
    fill(this.#saves, h("h2", {}, "Your matches and saves"), list);
  }

  #drawStandings() {
    const own = this.#standings.find(({ name }) => name === this.#name);
    const badge = h("span", { class: "badge mine" }, h("b", {}, this.#name));
    badge.append(h("small", {}, String(own?.rating ?? "")));
    const change = button(this.#name ? "Change player" : "Sign in", this.desk.changePlayer);
    fill(this.#player, this.#name && badge, change);

    const played = this.games.filter(({ id }) => this.#standings.some(({ games }) => games[id]));
    const rows = this.#standings.map(({ rank, name, rating, games }) => {
      const tallies = played
        .map(({ id }) => games[id])
        .map((it) => it && `${it.wins}–${it.losses}`);
      const cells = [rank, name === this.#name ? `${name} (you)` : name, rating, ...tallies];
      return cells.map((it) => ({
        text: String(it ?? ""),
        tone: name === this.#name ? "mine" : "",
      }));
    });
    const headings = ["#", "Player", "Rating", ...played.map(({ title }) => `${title} W–L`)];
    const body = rows.length > 0 ? table({ headings, rows }) : h("p", {}, "Nobody has played yet.");
    fill(this.#leaders, h("h2", {}, "Leaderboard"), body);
  }

  /**
   * @param {Game} game
   * @param {number} index
   */
  #card(game, index) {
    const play = () => this.desk.go({ kind: "play", game: game.id, flags: [] }, game.rated);
    const more = game.seats > 1 ? "Friends and options" : game.form.length > 0 && "Options";
    return h(
      "article",
      { class: "card", "aria-label": game.title, "--hue": 250 + 67 * index },
      h("span", { class: "monogram", "aria-hidden": "true" }, game.id[0]),
      h("h2", {}, game.title),
      h("p", {}, game.description),
      h(
        "div",
        { class: "buttons" },
        button("Play", play, { class: "primary" }),
        more && button(more, () => this.#askOptions(game)),
      ),
    );
  }

  /** @param {string} game */
  #titleOf(game) {
    return this.games.find(({ id }) => id === game)?.title ?? game;
  }

  /** @param {Save} save */
  #save(save) {
    const title = this.#titleOf(save.game);
    /** @param {boolean} replay */
    const open = (replay) => this.desk.go({ kind: "load", save: save.name, replay }, true);
    const remove = () => this.desk.deleteSave(save.name);
    const facts = [save.progress, save.age, save.name].join(" · ");
    return h(
      "li",
      { "aria-label": save.name },
      h("div", {}, h("b", {}, save.vs ? `${title} vs ${save.vs}` : title), h("small", {}, facts)),
      h(
        "div",
        { class: "buttons" },
        !save.over && button("Continue", () => open(false)),
        button("Replay", () => open(true)),
        button("Delete", () => confirmFirst(`Delete ${save.name}?`, "Delete", remove)),
      ),
    );
  }

  /** @param {Game} game */
  #askOptions(game) {
    /** @type {[string, string][]} */
    const bots = game.opponents.map((bot) => [
      bot.name,
      `Computer, ${bot.name}: ${bot.description}`,
    ]);
    const versus = select([...bots, ...PEOPLE], game.opponents.find((it) => it.is_default)?.name);
    const fields = game.form.map((field) => ({ field, input: inputFor(field) }));
    const entrants = h("input", { type: "number", min: 0, max: 255, value: 0 });
    const clock = h("input", { type: "number", min: 1, placeholder: "default" });
    const practice = h("input", { type: "checkbox" });
    const rows = {
      entrants: labelled("Bots", "How many of the entrants the computer plays", entrants),
      clock: labelled("Clock", "Seconds for a move: 60, or none between friends", clock),
    };
    const isTournament = () => ["round-robin", "knockout"].includes(versus.value);
    const adapt = () => {
      rows.entrants.hidden = !isTournament();
      rows.clock.hidden = game.seats < 2 || bots.some(([name]) => name === versus.value);
    };
    versus.addEventListener("change", adapt);
    adapt();

    const start = () => {
      const flags = fields.flatMap(({ field, input }) => flagsOf(field, input));
      /** @type {Wish} */
      const wish = { kind: "play", game: game.id, flags, practice: practice.checked };
      if (isTournament()) [wish.tournament, wish.bots] = [versus.value, Number(entrants.value)];
      else if (game.seats > 1) wish.vs = versus.value;
      if (clock.value && !rows.clock.hidden) wish.clock = Number(clock.value);
      this.desk.go(wish, game.rated);
    };
    const suggestions = game.suggestions.map(([label, flags]) =>
      button(label, () => fields.forEach(({ field, input }) => setFrom(flags, field, input))),
    );
    const body = form(
      start,
      game.seats > 1 && labelled("Opponent", "", versus),
      rows.entrants,
      rows.clock,
      h("div", { class: "buttons suggestions" }, ...suggestions),
      ...fields.map(({ field, input }) =>
        labelled(field.flag.replace("-", " "), field.help, input),
      ),
      game.rated && labelled("Practice", "Pay no points", practice),
      h("p", { class: "error", role: "alert" }),
      h("button", { class: "primary" }, "Start"),
    );
    dialog(game.title, body);
  }
}

/**
 * @param {string} name
 * @param {string} help
 * @param {HTMLElement} input
 */
function labelled(name, help, input) {
  const text = h("span", {}, h("b", {}, name), help && h("small", {}, help));
  return h("label", { class: "field" }, text, input);
}

/**
 * @param {[string, string][]} options Each a value and a label.
 * @param {string | null | undefined} chosen
 */
function select(options, chosen) {
  const items = options.map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  return h("select", {}, ...items);
}

/** @param {Field} field */
function inputFor(field) {
  if (field.kind === "switch") return h("input", { type: "checkbox" });
  if (field.kind !== "choice") return h("input", { placeholder: field.default ?? "default" });
  /** @type {[string, string][]} */
  const options = field.values.map(([value, help]) => [value, help ? `${value}: ${help}` : value]);
  return select(field.default ? options : [["", "default"], ...options], field.default);
}

/**
 * @param {Field} field
 * @param {HTMLInputElement | HTMLSelectElement} input
 */
function flagsOf({ flag, kind }, input) {
  if (kind === "switch") return "checked" in input && input.checked ? [`--${flag}`] : [];
  return input.value.trim() ? [`--${flag}=${input.value.trim()}`] : [];
}

/**
 * Sets a field as a suggestion's flags say, or else to its default.
 * @param {string} flags
 * @param {Field} field
 * @param {HTMLInputElement | HTMLSelectElement} input
 */
function setFrom(flags, field, input) {
  const words = flags.split(/[\s=]+/);
  const at = words.indexOf(`--${field.flag}`);
  if (field.kind === "switch" && "checked" in input) input.checked = at >= 0;
  else input.value = at >= 0 ? words[at + 1] : (field.default ?? "");
}
