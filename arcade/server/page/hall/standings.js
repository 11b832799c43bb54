// A tournament's table, its bracket and its pairings.

import { button, h } from "../shell/dom.js";
import { nameView } from "../shell/name.js";

/** @import {Child} from "../shell/dom.js" */
/** @import {Meeting, Row, Sheet} from "../types.js" */

/** @type {Record<string, [string, string]>} Each result's sign, and its meaning. */
const RESULTS = {
  W: ["1", "won"],
  T: ["½", "tied"],
  L: ["0", "lost"],
  B: ["B", "bye"],
  "?": ["•", "playing"],
  "-": ["–", "no match"],
};

/**
 * @param {Sheet} sheet
 * @param {Row[]} rows Those to show.
 * @param {{own: string | null, isWide: boolean, mostRounds: number}} look
 *   On a narrow screen the results stand under the name.
 */
export function standings(sheet, rows, { own, isWide, mostRounds }) {
  const first = Math.max(0, sheet.round - mostRounds);
  /** @param {Row} row */
  const results = ({ name, results }) =>
    h(
      "div",
      { class: "results" },
      ...[...results]
        .slice(first)
        .map((letter, index) => result(sheet, name, letter, first + index)),
    );
  const numbers = Array.from({ length: sheet.round - first }, (_, index) =>
    h("span", {}, String(first + index + 1)),
  );
  /** @param {Row} row */
  const measures = ({ score, points }) =>
    sheet.by_points ? [points, halves(score)] : [halves(score), points];
  const headings = sheet.by_points ? ["Points", "Score"] : ["Score", "Points"];
  const hasRemarks = isWide && sheet.rows.some(({ tiebreak }) => tiebreak);
  const head = [
    "#",
    "Player",
    isWide && h("div", { class: "results" }, h("i", { class: "unseen" }, "Rounds"), ...numbers),
    hasRemarks && "Tie-break",
    ...headings,
  ];
  /** @param {Row} row */
  const line = (row) =>
    h(
      "tr",
      { class: row.name === own && "own" },
      h("td", {}, String(row.place)),
      h("td", {}, nameOf(row), !isWide && results(row), !isWide && remark(row)),
      isWide && h("td", {}, results(row)),
      hasRemarks && h("td", {}, remark(row)),
      ...measures(row).map((measure, index) =>
        h("td", { class: index === 0 ? "strong" : "faint" }, String(measure)),
      ),
    );
  return h(
    "table",
    { class: "standings" },
    h(
      "thead",
      {},
      h("tr", {}, ...head.map((heading) => heading && h("th", { scope: "col" }, heading))),
    ),
    h("tbody", {}, ...rows.map(line)),
  );
}

/** @param {Row} row */
export const nameOf = ({ name, bot, away, out, removed }) =>
  h(
    "span",
    { class: "entrant" },
    nameView(name),
    h("small", {}, removed ? " removed" : out ? " out" : away ? " away" : bot && ` ${bot}`),
  );

/** @param {Row} row */
const remark = ({ tiebreak }) => tiebreak && h("small", { class: "faint" }, tiebreak);

/** @param {number} score */
const halves = (score) => (score % 1 ? `${Math.floor(score) || ""}½` : score);

/**
 * @param {Sheet} sheet
 * @param {string} name
 * @param {string} letter
 * @param {number} round From 0.
 */
function result(sheet, name, letter, round) {
  const meeting = sheet.meetings[round - sheet.round + sheet.meetings.length]?.find(({ players }) =>
    players.includes(name),
  );
  const opponent = meeting?.players.find((player) => player !== name);
  const [sign, meaning] = RESULTS[letter];
  return h(
    "span",
    { class: meaning, title: `Round ${round + 1}: ${meaning}${opponent ? `, ${opponent}` : ""}` },
    sign,
  );
}

/**
 * @param {Meeting} meeting
 * @param {string | null} own
 * @param {((name: string) => void) | null} watch
 * @param {string} missing What stands for a player who isn't there.
 */
export function meetingCard({ players, winner, progress }, own, watch, missing = "bye") {
  /** @param {string | undefined} name */
  const side = (name) => {
    const mark =
      progress === "tied"
        ? "½"
        : name === winner && players.length > 1 && (progress === "drawn" ? "by lot" : "won");
    const tone =
      !name || (name !== winner && !["playing", "tied", "due"].includes(progress))
        ? "faint"
        : name === winner && "strong";
    return h(
      "div",
      { class: `${tone || ""} ${name === own ? "own" : ""}` },
      nameView(name ?? missing),
      h("small", {}, mark),
    );
  };
  const offer =
    progress === "playing" &&
    watch &&
    button("Watch", () => watch(players[0]), {
      class: "tinted",
      "aria-label": `Watch ${players.join(" against ")}`,
    });
  return h(
    "div",
    { class: `meeting ${progress}` },
    h("div", { class: "sides" }, side(players[0]), side(players[1])),
    offer,
  );
}

/**
 * Some rounds of a knockout, each match beside the two that lead to it.
 * @param {Sheet} sheet
 * @param {{first: number, rounds: number, top: number, size: number}} part
 *   It has `size` matches of round `first`, from number `top`. All count from 0.
 * @param {(meeting: Meeting, missing: string) => Child} card
 */
export function bracket(sheet, { first, rounds, top, size }, card) {
  const out = sheet.rows.filter((row) => row.out).map(({ name }) => name);
  const columns = Array.from({ length: rounds }, (_, step) => {
    const round = first + step;
    const slots = Array.from({ length: size >> step }, (_, slot) => {
      const index = (top >> step) + slot;
      const feeders = sheet.meetings[round - 1]?.slice(2 * index, 2 * index + 2) ?? [];
      const due = {
        players: feeders
          .flatMap(({ winner }) => winner ?? [])
          .filter((name) => !out.includes(name)),
        winner: null,
        progress: "due",
      };
      const meeting = sheet.meetings[round]?.[index];
      return h("div", { class: "slot" }, meeting ? card(meeting, "bye") : card(due, "…"));
    });
    const title =
      ["Final", "Semi-finals", "Quarter-finals"][sheet.rounds - 1 - round] ?? `Round ${round + 1}`;
    return h("div", { class: "round" }, h("h3", {}, title), h("div", { class: "slots" }, ...slots));
  });
  return h("div", { class: "bracket" }, ...columns);
}
