// Whom a match is against: the choices, the fields that go with each, and what they ask of the server.

/** @import {Field, Game, MatchRequest} from "../types.js" */

/** @type {[string, string][]} */
const PEOPLE = [
  ["friend", "Friends, by link"],
  ["invite", "Players, by name"],
  ["human", "Anyone who is waiting"],
];
/** @type {[string, string][]} */
export const FORMATS = [
  ["swiss", "Swiss: a few rounds, and equal scores meet"],
  ["knockout", "Knockout: the loser is out"],
  ["round-robin", "Round-robin: everyone plays everyone"],
];
const NUMBERS = ["bots", "clock", "swiss-rounds", "seats"];
const NAME_LISTS = ["invite", "company"];

/**
 * @param {Game} game
 * @returns {[string, string][]} Each a value and a label.
 */
export function opponentsOf({ seats, opponents }) {
  /** @type {[string, string][]} */
  const alone = seats === 1 ? [["", "Nobody"]] : [];
  /** @type {[string, string][]} */
  const bots = opponents.map(({ name }) => [name, `Computer: ${name}`]);
  return [...alone, ...bots, ["device", "People on this device"], ...PEOPLE];
}

/**
 * The arcade's own fields that go with an opponent or a format. Each gives way to a game's own.
 * @param {Game} game
 * @param {string} versus
 * @returns {Field[]}
 */
export function ownFields(game, versus) {
  const [isTournament, isOnline] = [FORMATS, PEOPLE].map((kinds) =>
    kinds.some(([name]) => name === versus),
  );
  const areFriends = ["friend", "invite"].includes(versus);
  const isTable = game.most_seats > 2;
  const isNamed = ["invite", "device"].includes(versus);
  const isComputer = game.opponents.some(({ name }) => name === versus);
  const whose = isTable ? "Their names, with commas between them" : "Their name";
  /** @type {(flag: string, label: string, help: string, more?: Partial<Field>) => Field} */
  const field = (flag, label, help, more) => ({
    flag,
    label,
    help,
    kind: "switch",
    values: [],
    default: null,
    ...more,
  });
  /** @type {(usual: string) => Partial<Field>} */
  const text = (usual) => ({ kind: "text", default: usual });
  /** @type {(help: string, usual: string) => Field} */
  const clock = (help, usual) =>
    field("clock", "Clock", `The time for a move${help}`, { kind: "time", default: usual });
  const fields = [
    isTournament && field("title", "Title", "What the tournament is called", text("none")),
    isTournament && field("no-play", "Organise only", "You don't play in it yourself"),
    isTournament && field("bots", "Bots", "How many of the entrants the computer plays", text("0")),
    versus === "swiss" &&
      field("swiss-rounds", "Swiss rounds", "Usually enough to leave one unbeaten", text("usual")),
    versus === "invite" &&
      field("invite", "Invite", `${whose}. They needn't be online.`, text("a name")),
    versus === "device" && field("company", "Who else", whose, text("a name")),
    versus !== "" &&
      !isTournament &&
      Math.max(2, game.fewest_seats) < game.most_seats &&
      field("seats", "Seats", "Bots take those that no person takes", sizes(game, isNamed)),
    versus === "device" && isTable && field("vs", "Bots", "Who takes any free seats", levels(game)),
    areFriends && clock("", "none"),
    isOnline && !areFriends && clock("", "60"),
    isTournament && clock(". With an hour or more it is a league, which runs over days.", "60"),
    game.takes_turns && isComputer && field("second", "Move second", "The computer starts"),
    game.rated && field("practice", "Practice", "Play for no points"),
  ];
  return fields
    .filter((own) => own !== false)
    .filter(({ flag }) => !game.form.some((own) => own.flag === flag));
}

/**
 * @param {Game} game
 * @param {string} versus
 * @param {[Field, string][]} given Those of the arcade's fields that the player has filled in.
 * @returns {Partial<MatchRequest> | string} Or else what is wrong.
 */
export function requestFor(game, versus, given) {
  /** @type {Partial<MatchRequest>} */
  const request = FORMATS.some(([name]) => name === versus)
    ? { tournament: versus }
    : { vs: { invite: "friend", device: "" }[versus] ?? versus };
  for (const [{ flag, kind }, typed] of given) {
    if (NUMBERS.includes(flag) && !/^\d{1,9}$/.test(typed))
      return `--${flag} takes a whole number.`;
    const names = typed.split(/\s*[,;&]\s*|\s+and\s+/).filter(Boolean);
    const value = NUMBERS.includes(flag)
      ? Number(typed)
      : NAME_LISTS.includes(flag)
        ? names
        : typed;
    Object.assign(request, { [flag.replace("-", "_")]: kind === "switch" || value });
  }
  if (versus === "invite" && !request.invite?.length)
    return "--invite needs the name of the player whom you ask.";
  if (versus === "device" && !request.company?.length) return "--company needs a name.";
  const people = 1 + (request.company?.length ?? 0);
  if (people > game.most_seats)
    return `--company names too many: this game seats ${game.most_seats}.`;
  const hasFreeSeat = people < (request.seats ?? game.fewest_seats);
  if (!request.vs || (versus === "device" && !hasFreeSeat)) delete request.vs;
  return request;
}

/**
 * @param {Game} game
 * @param {boolean} isNamed Whether the names tell how many play.
 * @returns {Partial<Field>}
 */
function sizes({ seats, fewest_seats, most_seats }, isNamed) {
  const all = [...Array(most_seats + 1).keys()].slice(Math.max(2, fewest_seats));
  return {
    kind: "choice",
    values: all.map((size) => [String(size), ""]),
    default: isNamed ? null : String(Math.max(2, seats)),
    usual: "One for each person",
  };
}

/**
 * @param {Game} game
 * @returns {Partial<Field>}
 */
const levels = ({ opponents }) => ({
  kind: "choice",
  values: opponents.map(({ name, description }) => [name, description]),
  default: opponents.find(({ is_default }) => is_default)?.name ?? null,
});
