// Everyone by their points, or by their skill at one game.

import { button, h } from "../shell/dom.js";
import { fetched, skillText } from "../shell/games.js";

/** @import {Games} from "../shell/games.js" */
/** @import {Standing} from "../types.js" */

const LEADERS = 10;

export class Leaderboard {
  /** @type {Standing[]} */
  #rows = [];
  /** The game that the rows are for, if they go by skill. */
  #game = "";
  #isUnfolded = false;

  /**
   * @param {Games} games
   * @param {(name: string) => void} showProfile
   * @param {() => void} draw
   */
  constructor(games, showProfile, draw) {
    this.games = games;
    this.showProfile = showProfile;
    this.draw = draw;
  }

  async load(game = this.#game) {
    const rows = await fetched(`/api/ratings${game && `?game=${game}`}`);
    if (rows) [this.#rows, this.#game] = [rows, game];
    this.draw();
  }

  /** @param {string} player */
  pointsOf(player) {
    return this.#rows.find(({ name }) => name === player)?.rating;
  }

  /** @param {string | undefined} player */
  view(player) {
    const game = this.#game;
    if (this.#rows.length === 0 && !game) return null;
    const isFolded = this.#rows.length > LEADERS && !this.#isUnfolded;
    const rows = this.#rows
      .slice(0, isFolded ? LEADERS : undefined)
      .map(({ rank, name, rating, games, skill }) => {
        const tallies = Object.entries(games).filter(([id]) => !game || id === game);
        /** @param {"wins" | "losses"} kind */
        const sum = (kind) => tallies.reduce((all, [, tally]) => all + tally[kind], 0);
        const cells = [
          String(rank),
          button(name === player ? `${name} (you)` : name, () => this.showProfile(name), {
            class: "link",
          }),
          game ? skillText(skill[game]) : String(rating),
          `${sum("wins")}–${sum("losses")}`,
        ];
        return h(
          "tr",
          {},
          ...cells.map((cell) => h("td", { class: name === player && "mine" }, cell)),
        );
      });
    const headings = ["#", "Player", game ? "Skill" : "Points", "W–L"].map((text) =>
      h("th", { scope: "col" }, text),
    );
    const unfold = () => {
      this.#isUnfolded = true;
      this.draw();
    };
    return h(
      "section",
      { class: "leaderboard" },
      h("h2", {}, "Leaderboard"),
      h(
        "div",
        { class: "panel" },
        this.#chooser(),
        h(
          "div",
          { class: "table" },
          h("table", {}, h("thead", {}, h("tr", {}, ...headings)), h("tbody", {}, ...rows)),
        ),
        game &&
          h(
            "small",
            {},
            rows.length > 0
              ? "A skill with a ? is provisional, and ranks below the others."
              : "Skill comes from matches between people. Nobody has one yet.",
          ),
        isFolded && button(`Show all ${this.#rows.length}`, unfold, { class: "bare unfold" }),
      ),
    );
  }

  #chooser() {
    /** @param {Event} event */
    const onchange = (event) => this.load(/** @type {HTMLSelectElement} */ (event.target).value);
    const withSkill = this.games.all.filter(({ most_seats, rated }) => most_seats > 1 && rated);
    return h(
      "select",
      { "aria-label": "Rank by", onchange },
      h("option", { value: "" }, "Points in all games"),
      ...withSkill.map(({ id, title }) => h("option", { value: id }, `Skill: ${title}`)),
    );
  }
}
