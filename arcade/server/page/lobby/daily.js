// The daily challenge: its row in the lobby, the lines to pass on, and the day's table.

import { button, capitalized, h } from "../shell/dom.js";
import { Dialog } from "../shell/layers.js";
import { table } from "../widgets/screen.js";
import { copyable } from "../shell/share.js";

/** @import {Games} from "../shell/games.js" */
/** @import {Daily, Desk} from "../types.js" */

/**
 * @param {Daily} daily
 * @param {Games} games
 * @param {Desk} desk
 */
export function dailyRow(daily, games, desk) {
  const { game, attempt, streak, table: entrants } = daily;
  const title = games.titleOf(game);
  const play = () => desk.go({ kind: "play", game, flags: [], daily: true }, true);
  const facts = [
    attempt === "over" ? `The next comes in ${daily.next_in}` : "The same match for everyone",
    streak > 0 && `streak ${streak}`,
  ];
  const results = () => showResults(title, daily, attempt === "over" && play);
  return games.row(
    game,
    `Today's ${title}`,
    facts.filter(Boolean).join(" · "),
    (attempt === "over" || entrants.length > 0) &&
      button("Results", results, { class: attempt === "over" ? "tinted" : "bare" }),
    attempt !== "over" &&
      button(attempt === "begun" ? "Go on" : "Try it", play, { class: "tinted" }),
  );
}

/**
 * @param {string} title
 * @param {Pick<Daily, "summary" | "table" | "next_in">} daily
 * @param {(() => void) | false} practise
 */
export function showResults(title, { summary, table: entrants, next_in }, practise) {
  const columns = entrants.some(({ hits, misses }) => hits + misses > 0) ? 5 : 3;
  const rows = entrants.map(({ place, name, verdict, score, hits, misses }) =>
    [place, name, score ?? capitalized(verdict ?? ""), hits, misses]
      .slice(0, columns)
      .map((cell) => ({ text: String(cell), tone: "" })),
  );
  new Dialog(
    `Today's ${title}`,
    summary && copyable("For a friend", summary),
    rows.length > 0 &&
      table({ headings: ["#", "Player", "Result", "Hits", "Misses"].slice(0, columns), rows }),
    next_in && h("p", { class: "faint" }, `The next challenge comes in ${next_in}.`),
    practise && button("Play it again as practice", practise),
  );
}
