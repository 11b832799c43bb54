// The form that starts a match. It is made from the game's flags.

import { button, capitalized, form, h } from "./dom.js";
import { Dialog, toast } from "./layers.js";

/** @import {View} from "./dom.js" */
/** @import {Desk, Field, Game, Wish} from "./types.js" */

/** @type {[string, string][]} */
const PEOPLE = [
  ["friend", "A friend, by link"],
  ["human", "Anyone who is waiting"],
  ["round-robin", "A round-robin tournament"],
  ["knockout", "A knockout tournament"],
];

/**
 * One of the arcade's own fields. Its name can't be a game's flag.
 * @param {string} flag
 * @param {string} help
 * @param {Partial<Field>} rest
 * @returns {Field}
 */
const own = (flag, help, rest = {}) => ({
  flag,
  help,
  kind: "text",
  values: [],
  default: null,
  ...rest,
});

/**
 * @param {Game} game
 * @param {Desk} desk
 */
export function askOptions(game, desk) {
  /** @type {[string, string][]} */
  const bots = game.opponents.map((bot) => [bot.name, `Computer: ${bot.name}`]);
  let versus = game.opponents.find((bot) => bot.is_default)?.name ?? "";
  /** @type {{flag: string | undefined, text: string} | null} */
  let fault = null;

  const isTournament = () => ["round-robin", "knockout"].includes(versus);
  const fields = () => [
    ...(isTournament()
      ? [own("bots", "How many of the entrants the computer plays", { default: "0" })]
      : []),
    ...(PEOPLE.some(([name]) => name === versus)
      ? [own("clock", "Seconds for a move", { default: versus === "friend" ? "none" : "60" })]
      : []),
    ...game.form,
    ...(game.rated ? [own("practice", "Play for no points", { kind: "switch" })] : []),
  ];

  /** @param {Record<string, string>} values */
  const start = (values) => {
    const given = fields().filter(
      ({ flag, default: usual }) => values[flag] && values[flag] !== usual,
    );
    /** @param {string} error */
    const complain = (error) => {
      if (!dialog.isOpen) return toast(error);
      fault = blame(error, fields(), given);
      dialog.draw(body());
      const marked = dialog.element.querySelector("[aria-invalid]");
      if (marked instanceof HTMLElement) marked.focus();
    };
    const unread = given.find(
      ({ flag }) => ["bots", "clock"].includes(flag) && !/^\d{1,9}$/.test(values[flag]),
    );
    if (unread) return complain(`--${unread.flag} takes a whole number.`);
    const flags = game.form
      .filter((field) => given.includes(field))
      .map(({ flag, kind }) => (kind === "switch" ? `--${flag}` : `--${flag}=${values[flag]}`));
    /** @type {Wish} */
    const wish = { kind: "play", game: game.id, flags, practice: Boolean(values.practice) };
    if (isTournament()) [wish.tournament, wish.bots] = [versus, Number(values.bots || 0)];
    else if (versus) wish.vs = versus;
    if (Number(values.clock) >= 0 && values.clock) wish.clock = Number(values.clock);
    desk.go(wish, game.rated, complain);
  };

  /** @param {Event} event */
  const onchange = (event) => {
    versus = /** @type {HTMLSelectElement} */ (event.target).value;
    dialog.draw(body());
  };
  const body = () => {
    const how = game.opponents.find(({ name }) => name === versus)?.description ?? "";
    const [first, rest] = [true, false].map((isFirst) =>
      fields().filter(({ flag }) => ["bots", "clock"].includes(flag) === isFirst),
    );
    return form(
      start,
      {},
      game.seats > 1 &&
        labelled(
          "Opponent",
          capitalized(how),
          h("select", { onchange }, ...options([...bots, ...PEOPLE], versus)),
          null,
        ),
      h("div", { class: "stack" }, ...first.map((field) => row(field, fault))),
      h(
        "div",
        { class: "buttons" },
        ...game.suggestions.map(([label, flags]) =>
          button(label.split(": ")[0], () => fillIn(dialog.element, game.form, flags), {
            class: "chip",
            title: label,
          }),
        ),
      ),
      ...rest.map((field) => row(field, fault)),
      h(
        "div",
        { class: "foot" },
        h("p", { class: "error", role: "alert" }, !fault?.flag && fault?.text),
        h("button", { class: "primary" }, "Start"),
      ),
    );
  };
  /** @type {Dialog} */
  const dialog = new Dialog(game.title, body());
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
function row({ flag, help, kind, values, default: usual }, fault) {
  const error = fault?.flag === flag ? fault.text : null;
  const shared = { name: flag, "aria-invalid": error && "true" };
  /** @type {[string, string][]} */
  const named = values.map(([value, meaning]) => [value, meaning ? `${value}: ${meaning}` : value]);
  const input =
    kind === "choice"
      ? h("select", shared, ...options(usual ? named : [["", "usual"], ...named], usual))
      : h(
          "input",
          kind === "switch"
            ? { ...shared, type: "checkbox" }
            : {
                ...shared,
                placeholder: usual ?? "usual",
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
    else input.value = at >= 0 ? words[at + 1] : (usual ?? "");
  }
}
