// The form that starts a match. It is made from the game's flags.

import { button, capitalized, form, h } from "../shell/dom.js";
import { Dialog, toast } from "../shell/layers.js";
import { FORMATS, opponentsOf, ownFields, requestFor } from "./opponents.js";

/** @import {View} from "../shell/dom.js" */
/** @import {Desk, Field, Game} from "../types.js" */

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
/**
 * @param {Game} game
 * @param {Desk} desk
 * @param {boolean} isTournament
 * @param {string} [suggested] The bot to start from.
 */
export function askOptions(game, desk, isTournament = false, suggested) {
  const usualBot = suggested ?? game.opponents.find((bot) => bot.is_default)?.name;
  let versus = isTournament ? FORMATS[0][0] : (game.seats > 1 && usualBot) || "";
  /** @type {{flag: string | undefined, text: string} | null} */
  let fault = null;
  /** @type {string | null} */
  let picked = game.preferred;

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
      marked?.closest("label")?.scrollIntoView();
    };
    const flags = game.form
      .filter(isGiven)
      .map(({ flag, kind }) => (kind === "switch" ? `--${flag}` : `--${flag}=${values[flag]}`));
    const request = requestFor(
      game,
      versus,
      own.filter(isGiven).map((field) => [field, values[field.flag]]),
    );
    if (typeof request === "string") return complain(request);
    desk.go(
      { kind: "play", game: game.id, flags, ...request },
      game.rated || isTournament || Boolean(request.company),
      complain,
    );
  };

  /** @param {Event} event */
  const onchange = (event) => {
    versus = /** @type {HTMLSelectElement} */ (event.target).value;
    dialog.draw(body());
  };
  /** @param {string | null} flags Null once the player has changed what a set of them filled in. */
  const pick = (flags) => {
    picked = flags;
    if (flags !== null) fillIn(dialog.element, game.form, flags);
    dialog.draw(body());
  };
  /** @param {Event} event */
  const oninput = ({ target }) => {
    const { name } = /** @type {HTMLInputElement} */ (target);
    if (game.form.some(({ flag }) => flag === name)) pick(null);
  };
  /** @returns {View} */
  const body = () => {
    const how = game.opponents.find(({ name }) => name === versus)?.description ?? "";
    const select = h(
      "select",
      { onchange },
      ...options(isTournament ? FORMATS : opponentsOf(game), versus),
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
    const suggestions = ruleSets(game).map(([label, flags]) =>
      button(label.split(": ")[0], () => pick(flags), {
        class: flags === picked ? "chip primary" : "chip",
        "aria-pressed": String(flags === picked),
        title: label,
      }),
    );
    return form(
      start,
      { oninput },
      game.most_seats > 1 &&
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

/**
 * The sets of options that fill the form in. One that only picks from a list would repeat that list.
 * @param {Game} game
 */
function ruleSets({ suggestions, preferred, form }) {
  const picks = form.filter(({ kind }) => kind === "choice").map(({ flag }) => `--${flag}`);
  const sets = suggestions.filter(([, flags]) => !picks.includes(flags.replace(/ \S+$/, "")));
  return sets.length > 0 ? [["Usual rules", preferred], ...sets] : [];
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
  const named = (among, start) =>
    words.map((word) => among.find(({ flag }) => word === start + flag)).find(Boolean);
  const isAboutOptions = !/server|sign in/i.test(error);
  const field =
    named(changed, "--") ??
    named(fields, "--") ??
    named(changed, "") ??
    (isAboutOptions && changed.length === 1 ? changed[0] : named(fields, ""));
  const label = field && (field.label ?? labelOf(field.flag));
  const text = reworded(field && label ? error.replace(`--${field.flag} `, `${label} `) : error);
  const namesField = !label || text.toLowerCase().includes(label.toLowerCase());
  return { flag: field?.flag, text: namesField ? text : `${label}: ${text}` };
}

/**
 * @param {Field} field
 * @param {{flag: string | undefined, text: string} | null} fault
 */
function row({ flag, label, help, kind, values, default: usual, usual: inWords }, fault) {
  const error = fault?.flag === flag ? fault.text : null;
  const shared = { name: flag, "aria-invalid": error && "true" };
  /** @type {[string, string][]} */
  const named = values.map(([value, meaning]) => [value, meaning ? `${value}: ${meaning}` : value]);
  /** @type {[string, string]} */
  const unset = ["", named.find(([value]) => value === inWords)?.[1] ?? inWords ?? "none"];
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
            { ...shared, key: usual },
            ...options(
              usual ? named : [unset, ...named.filter(([value]) => value !== inWords)],
              usual,
            ),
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
  return labelled(label ?? labelOf(flag), reworded(help), input, error);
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
