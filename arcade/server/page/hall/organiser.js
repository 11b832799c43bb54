// The organiser's questions, which are in reach in the hall and during a match.

import { confirmFirst, menu } from "../shell/layers.js";

/** @import {Meeting, Part, Sheet} from "../types.js" */
/** @typedef {(line: string) => void} Send */

/**
 * What the organiser can do now, as a menu's items. Anyone else gets none.
 * @param {{sheet: Sheet, you: Part}} tournament
 * @param {Send} send
 * @returns {[string, () => void][]}
 */
export function orders({ sheet, you }, send) {
  /** @type {[string, string, () => void][]} */
  const all = [
    ["!pause", "Pause the tournament", () => send("!pause")],
    ["!resume", "Resume the tournament", () => send("!resume")],
    ["!correct", "Correct a result", () => askWhichResult(sheet, send)],
    ["!remove", "Remove an entrant", () => askWhomToRemove(sheet, send)],
  ];
  return all.filter(([line]) => you.commands.includes(line)).map(([, label, act]) => [label, act]);
}

/**
 * @param {Sheet} sheet
 * @param {Send} send
 */
export function askWhomToRemove(sheet, send) {
  /** @param {string} name */
  const remove = (name) =>
    confirmFirst(
      `Remove ${name}?`,
      "They forfeit their remaining matches, and come last.",
      "Remove",
      () => send(`!remove ${name}`),
    );
  const entrants = sheet.rows.filter(({ out }) => !out);
  menu(
    "Remove an entrant",
    entrants.map(({ name }) => [name, () => remove(name)]),
  );
}

/**
 * @param {Sheet} sheet
 * @param {Send} send
 */
export function askWhichResult(sheet, send) {
  /** @param {Meeting} meeting */
  const correct = ({ players: [first, second] }) =>
    menu("What is the right result?", [
      [`${first} won`, () => send(`!correct ${first} won`)],
      [`${second} won`, () => send(`!correct ${second} won`)],
      !sheet.is_knockout && ["It was a tie", () => send(`!correct ${first} tied`)],
    ]);
  /** @param {Meeting} meeting */
  const label = ({ players, winner }) =>
    winner
      ? `${winner} beat ${players.find((name) => name !== winner)}`
      : players.join(" against ");
  const round = sheet.meetings.at(-1) ?? [];
  const ended = round.filter(
    ({ players, progress }) => players.length > 1 && progress !== "playing",
  );
  menu(
    `Correct a result of round ${sheet.round}`,
    ended.map((it) => [label(it), () => correct(it)]),
  );
}

/** @param {Send} send */
export function askToCancel(send) {
  confirmFirst("Cancel the tournament?", "Its matches in play count for nobody.", "End it", () =>
    send("!cancel"),
  );
}
