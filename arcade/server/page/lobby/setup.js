// The form that starts a match. It is made from the game's flags.

import { button, capitalized, form, h } from "../shell/dom.js";
import { Dialog, toast } from "../shell/layers.js";

/** @import {View} from "../shell/dom.js" */
/** @import {Desk, Field, Game, Wish} from "../types.js" */

/** @type {[string, string][]} */
const PEOPLE = [
  ["friend", "A friend, by link"],
  ["invite", "A player, by name"],
  ["human", "Anyone who is waiting"],
];
/** @type {[string, string][]} */
const FORMATS = [
  ["swiss", "Swiss: a few rounds, and equal scores meet"],
  ["knockout", "Knockout: the loser is out"],
  ["round-robin", "Round-robin: everyone plays everyone"],
];
/** @type {[string, string][]} */
const CLOCKS = [
  ["15", "15 seconds"],
  ["30", "30 seconds"],
  ["60", "1 minute"],
  ["600", "10 minutes"],
  ["3600", "1 hour"],
  ["43200", "12 hours"],
  ["86400", "1 day"],
  ["259200", "3 days"],
  ["604800", "7 days"],
  ["1209600", "14 days"],
];
const NUMBERS = ["bots", "clock", "swiss-rounds"];

/**
 * The arcade's own fields that go with an opponent or a format. Each gives way to a game's own.
 * @param {Game} game
 * @param {string} versus
 */
function ownFields(game, versus) {
  const [isTournament, isPerson] = [FORMATS, PEOPLE].map((kinds) =>
    kinds.some(([name]) => name === versus),
  );
  const areFriends = ["friend", "invite"].includes(versus);
  /** @type {[boolean, string, string, string | null][]} With no default, it is a switch. */
  const fields = [
    [isTournament, "title", "What it is called", "none"],
    [isTournament, "no-play", "You only organise it", null],
    [isTournament, "bots", "How many of the entrants the computer plays", "0"],
    [versus === "swiss", "swiss-rounds", "Usually enough to leave one unbeaten", "usual"],
    [versus === "invite", "invite", "Their name. They needn't be online.", "a name"],
    [areFriends, "clock", "The time for a move", "none"],
    [isPerson && !areFriends, "clock", "The time for a move", "60"],
    [
      isTournament,
      "clock",
      "The time for a move. With an hour or more it is a league, which runs over days.",
      "60",
    ],
    [game.takes_turns && !isTournament && !isPerson, "second", "The computer starts", null],
    [game.rated, "practice", "Play for no points", null],
  ];
  return fields
    .filter(([applies, flag]) => applies && !game.form.some((own) => own.flag === flag))
    .map(([, flag, help, usual]) => ({
      flag,
      help,
      kind: flag === "clock" ? "time" : usual ? "text" : "switch",
      values: [],
      default: usual,
    }));
}

/**
 * @param {Game} game
 * @param {Desk} desk
 * @param {boolean} isTournament
 * @param {string} [suggested] The bot to start from.
 */
export function askOptions(game, desk, isTournament = false, suggested) {
  /** @type {[string, string][]} */
  const bots = game.opponents.map((bot) => [bot.name, `Computer: ${bot.name}`]);
  let versus = isTournament
    ? FORMATS[0][0]
    : (suggested ?? game.opponents.find((bot) => bot.is_default)?.name ?? "");
  /** @type {{flag: string | undefined, text: string} | null} */
  let fault = null;

  /** @param {Record<string, string>} values */
  const start = (values) => {
    const [own, fields] = [ownFields(game, versus), [...ownFields(game, versus), ...game.form]];
    const isGiven = (/** @type {Field} */ { flag, default: usual }) =>
      values[flag] && values[flag] !== usual;
    /** @param {string} error */
    const complain = (error) => {
      if (!dialog.isOpen) return toast(error);
      fault = blame(error, fields, fields.filter(isGiven));
      dialog.draw(body());
      const marked = dialog.element.querySelector("[aria-invalid]");
      if (marked instanceof HTMLElement) marked.focus();
    };
    const flags = game.form
      .filter(isGiven)
      .map(({ flag, kind }) => (kind === "switch" ? `--${flag}` : `--${flag}=${values[flag]}`));
    /** @type {Wish} */
    const wish = {
      kind: "play",
      game: game.id,
      flags,
      [isTournament ? "tournament" : "vs"]: versus === "invite" ? "friend" : versus || undefined,
    };
    if (versus === "invite" && !values.invite?.trim())
      return complain("--invite needs the name of the player whom you ask.");
    for (const { flag, kind } of own.filter(isGiven)) {
      if (NUMBERS.includes(flag) && !/^\d{1,9}$/.test(values[flag]))
        return complain(`--${flag} takes a whole number.`);
      const value =
        kind === "switch" || (NUMBERS.includes(flag) ? Number(values[flag]) : values[flag]);
      Object.assign(wish, { [flag.replace("-", "_")]: flag === "invite" ? [value] : value });
    }
    desk.go(wish, game.rated || isTournament, complain);
  };

  /** @param {Event} event */
  const onchange = (event) => {
    versus = /** @type {HTMLSelectElement} */ (event.target).value;
    dialog.draw(body());
  };
  /** @returns {View} */
  const body = () => {
    const how = game.opponents.find(({ name }) => name === versus)?.description ?? "";
    const select = h(
      "select",
      { onchange },
      ...options(isTournament ? FORMATS : [...bots, ...PEOPLE], versus),
    );
    /** @type {(isPractice: boolean) => View} */
    const own = (isPractice) =>
      h(
        "div",
        { class: "stack" },
        ...ownFields(game, versus)
          .filter(({ flag }) => (flag === "practice") === isPractice)
          .map((field) => row(field, fault)),
      );
    const suggestions = game.suggestions.map(([label, flags]) =>
      button(label.split(": ")[0], () => fillIn(dialog.element, game.form, flags), {
        class: "chip",
        title: label,
      }),
    );
    return form(
      start,
      {},
      game.seats > 1 &&
        labelled(isTournament ? "Format" : "Opponent", capitalized(how), select, null),
      own(false),
      h("div", { class: "buttons" }, ...suggestions),
      ...game.form.map((field) => row(field, fault)),
      own(true),
      h(
        "div",
        { class: "foot" },
        h("p", { class: "error", role: "alert" }, !fault?.flag && fault?.text),
        h("button", { class: "primary" }, isTournament ? "Open it" : "Start"),
      ),
    );
  };
  /** @type {Dialog} */
  const dialog = new Dialog(isTournament ? `${game.title} tournament` : game.title, body());
  fillIn(dialog.element, game.form, game.preferred);
}

/** @param {string} flag */
const labelOf = (flag) => capitalized(flag.replaceAll("-", " "));

/**
 * A text about flags, in the words of the form.
 * @param {string} text
 */
const reworded = (text) =>
  capitalized(text.replace(/'?--([a-z][a-z-]*)( <\w+>)?'?/g, (_, flag) => labelOf(flag)));

/**
 * Finds the field that an error is about: by its flag, by its name, or as the one that was changed.
 * @param {string} error
 * @param {Field[]} fields
 * @param {Field[]} changed
 */
function blame(error, fields, changed) {
  const words = error.toLowerCase().split(/[^a-z-]+/);
  /** @type {(among: Field[], start: string) => Field | undefined} */
  const named = (among, start) => among.find(({ flag }) => words.includes(start + flag));
  const isAboutOptions = !/server|sign in/i.test(error);
  const field =
    named(changed, "--") ??
    named(fields, "--") ??
    named(changed, "") ??
    (isAboutOptions && changed.length === 1 ? changed[0] : named(fields, ""));
  const text = reworded(error);
  const label = field && labelOf(field.flag);
  return { flag: field?.flag, text: !label || text.includes(label) ? text : `${label}: ${text}` };
}

/**
 * @param {Field} field
 * @param {{flag: string | undefined, text: string} | null} fault
 */
function row({ flag, help, kind, values, default: usual, usual: inWords }, fault) {
  const error = fault?.flag === flag ? fault.text : null;
  const shared = { name: flag, "aria-invalid": error && "true" };
  /** @type {[string, string][]} */
  const named = values.map(([value, meaning]) => [value, meaning ? `${value}: ${meaning}` : value]);
  const input =
    kind === "time"
      ? h(
          "select",
          { ...shared, key: usual },
          ...options(usual === "none" ? [["none", "No clock"], ...CLOCKS] : CLOCKS, usual),
        )
      : kind === "choice"
        ? h(
            "select",
            shared,
            ...options(usual ? named : [["", inWords ?? "none"], ...named], usual),
          )
        : h(
            "input",
            kind === "switch"
              ? { ...shared, type: "checkbox" }
              : {
                  ...shared,
                  placeholder: usual ?? inWords ?? "none",
                  autocapitalize: "off",
                  autocomplete: "off",
                },
          );
  return labelled(labelOf(flag), reworded(help), input, error);
}

/**
 * @param {string} name
 * @param {string} help
 * @param {View} input
 * @param {string | null} error
 */
function labelled(name, help, input, error) {
  const text = h("span", { class: "facts" }, h("b", {}, name), h("small", {}, help));
  return h(
    "label",
    { class: input.tag === "select" ? "field choice" : "field", key: name },
    text,
    input,
    h("span", { class: "error", role: "alert" }, error),
  );
}

/**
 * @param {[string, string][]} items Each a value and a label.
 * @param {string | null} chosen
 */
const options = (items, chosen) =>
  items.map(([value, text]) => h("option", { value, selected: value === chosen }, text));

/**
 * Sets each field as a suggestion's flags say, or else to its default.
 * @param {HTMLElement} within
 * @param {Field[]} fields
 * @param {string} flags
 */
function fillIn(within, fields, flags) {
  const words = flags.split(/[\s=]+/);
  for (const { flag, kind, default: usual } of fields) {
    const input = /** @type {HTMLInputElement} */ (within.querySelector(`[name="${flag}"]`));
    const at = words.indexOf(`--${flag}`);
    if (kind === "switch") input.checked = at >= 0;
    else input.value = at >= 0 ? words[at + 1] : kind === "choice" ? (usual ?? "") : "";
  }
}
