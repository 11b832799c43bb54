// A player's page: their skill over time, their record, and their finished matches.

import { button, capitalized, h } from "../shell/dom.js";
import { skillText, tallyText } from "../shell/games.js";
import { icon } from "../shell/icons.js";
import { Dialog, confirmFirst, menu, setAddress, toast } from "../shell/layers.js";
import { table } from "../widgets/screen.js";

/** @import {Games} from "../shell/games.js" */
/** @import {Desk, Finished, GameRecord, Posting, Profile, Rival} from "../types.js" */

const PAGE = 20;
const FIRST_RIVALS = 12;
const STAYS = "The results stay, and an opponent keeps their own replay.";

export class ProfilePage {
  /** @type {Dialog | null} */
  #dialog = null;

  /**
   * @param {Games} games
   * @param {Desk} desk
   * @param {(request: object) => void} ask
   */
  constructor(games, desk, ask) {
    this.games = games;
    this.desk = desk;
    this.ask = ask;
  }

  /**
   * @param {{profile: Profile, page: number, tournaments: Posting[]}} answer
   * @param {string | undefined} player Who is looking.
   */
  async show({ profile, page, tournaments }, player) {
    await this.games.load();
    const { name, rating, games, rivals, matches } = profile;
    const isOwn = name === player;
    if (!this.#dialog?.isOpen) this.#dialog = new Dialog(name);
    this.#dialog.title = name;
    this.#dialog.onClose = () => setAddress("/");
    this.#dialog.element.classList.add("profile");
    setAddress(`/p/${encodeURIComponent(name)}`);
    const turnTo = (/** @type {number} */ other) => () =>
      this.ask({ type: "profile", name, page: other });
    this.#dialog.reopen = turnTo(page);
    const people = rivals.filter(({ is_bot }) => !is_bot);
    const bots = rivals.filter(({ is_bot }) => is_bot);
    this.#dialog.draw(
      h(
        "p",
        {},
        `${rating} points${matches.length > 0 || page > 1 ? "" : ", and no finished match yet"}.`,
      ),
      games.length > 0 &&
        h("ul", { class: "panel" }, ...games.map((record) => this.#record(record))),
      ...this.#rivals("Against", people),
      ...this.#rivals("Against the bot", bots),
      tournaments.length > 0 && h("h3", {}, "Tournaments"),
      tournaments.length > 0 &&
        h(
          "ul",
          { class: "panel" },
          ...tournaments.map((it) => finishedRow(it, this.games, this.desk)),
        ),
      matches.length > 0 && h("h3", {}, "Matches"),
      matches.length > 0 &&
        h("ul", { class: "panel" }, ...matches.map((found) => this.#match(found, name, isOwn))),
      h(
        "div",
        { class: "buttons" },
        page > 1 && button("Newer", turnTo(page - 1)),
        matches.length === PAGE && button("Older", turnTo(page + 1)),
        isOwn && matches.length > 0 && button("Delete all my replays", () => this.#forget(null)),
      ),
    );
  }

  /**
   * A long list is folded, so that the matches stay in reach.
   * @param {string} heading
   * @param {Rival[]} rivals
   */
  #rivals(heading, rivals) {
    /** @param {Rival} rival */
    const row = ({ name, game, tally, beaten }) => [
      { text: name, tone: "" },
      { text: this.games.titleOf(game), tone: "" },
      { text: tallyText(tally) + (beaten ? ", beaten unaided" : ""), tone: beaten ? "good" : "" },
    ];
    /** @param {Rival[]} some */
    const list = (some) => table({ headings: [heading, "Game", "Record"], rows: some.map(row) });
    const rest = rivals.slice(FIRST_RIVALS);
    return [
      rivals.length > 0 && list(rivals.slice(0, FIRST_RIVALS)),
      rest.length > 0 && h("details", {}, h("summary", {}, `${rest.length} more`), list(rest)),
    ];
  }

  /** @param {GameRecord} record */
  #record({ game, tally, skill, chart }) {
    const now = skill && h("b", { class: "skill" }, skillText(skill));
    return this.games.row(
      game,
      this.games.titleOf(game),
      tallyText(tally),
      skill && chartOf(chart),
      now,
    );
  }

  /**
   * @param {Finished} found
   * @param {string} name Whose page it is on.
   * @param {boolean} isOwn
   */
  #match(
    { id, game, players, bots, places, verdicts, score, age, practice, tournament, has_replay },
    name,
    isOwn,
  ) {
    const seat = Math.max(
      0,
      players.findIndex((player, at) => !bots[at] && player.toLowerCase() === name.toLowerCase()),
    );
    const other = bots[1 - seat] ?? players[1 - seat];
    const title =
      players.length > 2
        ? `Place ${places[seat]} of ${players.length}`
        : capitalized(verdicts[seat] ?? `scored ${score}`) + (other ? ` vs ${other}` : "");
    const company =
      players.length > 2 && `with ${players.filter((_, at) => at !== seat).join(", ")}`;
    const more = () =>
      menu(title, [
        ["Download as a save", () => download(id)],
        isOwn && ["Delete the replay", () => this.#forget(id)],
      ]);
    return this.games.row(
      game,
      title,
      [this.games.titleOf(game), company, tournament, practice && "practice", age]
        .filter(Boolean)
        .join(" · "),
      has_replay &&
        button("Replay", () => this.desk.go({ kind: "replay", id }, false), { class: "tinted" }),
      has_replay &&
        button(icon("more"), more, { class: "bare", "aria-label": `More for ${title}` }),
    );
  }

  /** @param {string | null} id */
  #forget(id) {
    const question = id ? "Delete this replay?" : "Delete all your replays?";
    confirmFirst(question, STAYS, "Delete", () => this.ask({ type: "forget", id }));
  }
}

/**
 * A finished tournament, in a list.
 * @param {Posting} posting
 * @param {Games} games
 * @param {Desk} desk
 */
export function finishedRow({ id, game, title, remark }, games, desk) {
  const open = button("Standings", () => desk.go({ kind: "room", id, watch: false }, false), {
    class: "tinted",
  });
  return games.row(game, title, `${games.titleOf(game)} · ${remark}`, open);
}

/**
 * A link alone would save the server's refusal as if it were the match.
 * @param {string} id
 */
export async function download(id) {
  const path = `/m/${encodeURIComponent(id)}/save.json`;
  const answer = await fetch(path).catch(() => null);
  if (!answer?.ok) return toast((await answer?.text()) ?? "The server can't be reached.");
  const link = document.createElement("a");
  link.href = path;
  link.download = `match-${id.slice(0, 8)}.json`;
  link.click();
}

/** @param {number[]} points */
function chartOf(points) {
  const [low, high] = [Math.min(...points), Math.max(...points)];
  const places = points.map(
    (point, index) =>
      `${2 + (76 * index) / (points.length - 1)} ${28 - (26 * (point - low)) / (high - low || 1)}`,
  );
  const label = `From ${points[0]} to ${points.at(-1)}, and ${high} at best`;
  return h(
    "svg",
    { class: "chart", viewBox: "0 0 80 30", role: "img", "aria-label": label },
    h("path", { d: `M${places.join("L")}` }),
  );
}
