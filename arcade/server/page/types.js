// The shapes that the server sends. docs/protocol.md describes them, and tests/browser/types.test.js
// checks them against a running server.

/**
 * @typedef {{text: string, tone: string}} Text
 * @typedef {{label: string, line: string, key: string | null, tone: string, enabled: boolean, partial: boolean, primary: boolean, emblem?: string}} Choice
 * @typedef {{label: string, name: string, press: string, text: string, role?: string, tone: string}} Key
 * @typedef {{rows: Key[][], current?: string}} Keypad
 * @typedef {{symbol: string, tone: string, meaning: string, explained: boolean, open: boolean, open_to_second?: boolean, is_filled?: boolean, face?: string, stands_in?: boolean, drawing?: string}} Mark
 * @typedef {{line: string, verb: string, width: number, height: number, picks_column: boolean, is_second?: boolean}} Brush
 * @typedef {{squares: string[], line: string}} Route
 * @typedef {{face: string | null, name: string, is_red: boolean, line: string | null, enabled: boolean, is_die?: boolean}} Card
 * @typedef {{name: string, tone: string, sign: string, note: string, is_due: boolean, cards: Cards | null}} Sitter
 * @typedef {{title: string, cards: Card[]}} Cards
 * @typedef {{at: string, width: number, height: number, tone: string}} Outline
 * @typedef {{kind: "grid", title: string, rows: string[], legend: Mark[], last: string | null, focus: string | null, brushes: Brush[], outlines: Outline[], routes?: Route[], is_chequered?: boolean, is_turned?: boolean, is_upward?: boolean, labels?: [string[], string[]], slides?: [string, string][], suggested?: string[]}} Grid
 * @typedef {{kind: "list", headings: string[], rows: Text[][]}} List
 * @typedef {{kind: "choices", items: Choice[], frozen: boolean, keypad?: Keypad}} Choices
 * @typedef {{kind: "group", across: boolean, widgets: Widget[], cards?: Cards, players?: {sitters: Sitter[]}}} Group
 * @typedef {Grid | List | Choices | Group
 *   | {kind: "text" | "banner", text: string, tone: string}
 *   | {kind: "picture", description: string, lines: string[], tone: string, drawing?: string}
 *   | {kind: "meter", label: string, value: number, most: number, tone: string}} Widget
 * @typedef {{prompt: string, status: string, widgets: Widget[], lingers?: boolean}} Screen
 * @typedef {{screen: Screen, log: string[]}} Beat
 * @typedef {{name: string, bot?: string, rating?: number, has_left?: boolean, away?: boolean, clock?: number}} Badge
 * @typedef {{step: number, steps: number}} ReplayPosition
 * @typedef {{is_on: boolean, marks: number[], chances?: number[]}} Review
 * @typedef {{text: string, choices: Choice[], wait: number}} Decision
 * @typedef {{game: string, title: string, players: Badge[], screen: Screen, log: string[], beats?: Beat[], moves: number, time?: string, is_brisk?: boolean, cover?: Screen, actions: string[], bare: boolean, rated: boolean, link?: string, replay?: ReplayPosition, review?: Review, watch_only?: boolean, waits?: boolean, in_league?: boolean, takes_back?: boolean, replay_link?: string, decision?: Decision, stake?: string, daily_at_stake?: boolean, move_costs?: boolean, undo_costs?: boolean, save_name?: string}} Scene
 * @typedef {{kind: string, text: string, arcade?: boolean, next_in?: string | null, [detail: string]: unknown}} Notice
 * @typedef {{reply: boolean, events: Notice[], error: string | null, seat: number | null, your_turn: boolean, over: boolean, winner: number | null, places: number[] | null, outcome: string | null, score: number | null, rating: number, practice: boolean, view: unknown}} Update
 * @typedef {{type: "frame", number: number, update: Update, scene: Scene, back: Wish | null}} Frame
 * @typedef {{game: string, flags: string[], vs?: string | null, seats?: number, company?: string[], invite?: string[], practice?: boolean, clock?: number | null, tournament?: string | null, bots?: number, swiss_rounds?: number, title?: string, no_play?: boolean, second?: boolean, daily?: boolean}} MatchRequest
 * @typedef {{kind: "play"} & MatchRequest
 *   | {kind: "replay", id: string}
 *   | {kind: "visit", id: string}
 *   | {kind: "room", id: string, watch: boolean}
 *   | {kind: "load", save: string, replay: boolean, otherwise?: MatchRequest}} Wish
 * @typedef {{name: string, game: string, people: string[], vs: string | null, progress: string, age: string, over: boolean, has_ended: boolean, match: string, autosave: boolean, daily: boolean}} Save
 * @typedef {{id: string, game: string, title: string, remark: string, is_due?: boolean}} Posting
 * @typedef {{place: number, name: string, bot: string | null, score: number, points: number, wins: number, ties: number, losses: number, results: string, away: boolean, out: boolean, removed: boolean, byes: number, tiebreak: string | null}} Row
 * @typedef {{players: string[], winner: string | null, progress: string}} Meeting
 * @typedef {{id: string, title: string, status: string, is_knockout: boolean, by_points: boolean, phase: string, round: number, rounds: number, rows: Row[], meetings: Meeting[][], champion: string | null}} Sheet
 * @typedef {{name: string | null, brief: string[], commands: string[]}} Part
 * @typedef {{sheet: Sheet, you: Part}} Tournament
 * @typedef {{id: string, game: string, vs: string, age: string, arranged: boolean, players: string[], your_turn: boolean, waits: string, deadline: string | null, time_left: string | null}} Room
 * @typedef {{wins: number, ties: number, losses: number}} Tally
 * @typedef {{rating: number, deviation: number}} Skill
 * @typedef {{game: string, bot: string, records: Rival[]}} Suggestion
 * @typedef {{place: number, name: string, verdict: string | null, score: number | null, hits: number, misses: number}} Entrant
 * @typedef {{game: string, attempt: string, streak: number, summary: string | null, table: Entrant[], next: string, next_in: string}} Daily
 * @typedef {{id: string, game: string, players: string[], bots: (string | null)[], winner: number | null, places: number[], verdicts: string[], score: number | null, ended: string | null, age: string | null, practice: boolean, tournament: string | null, has_replay: boolean}} Finished
 * @typedef {{game: string, tally: Tally, skill: Skill | null, chart: number[]}} GameRecord
 * @typedef {{name: string, is_bot: boolean, game: string, tally: Tally, beaten: boolean}} Rival
 * @typedef {{name: string, rating: number, games: GameRecord[], rivals: Rival[], matches: Finished[]}} Profile
 * @typedef {{rules: string, unit: string, rows: {place: number, name: string, score: number, id: string | null}[]}} ScoreTable
 * @typedef {Frame
 *   | {type: "scores", game: string, tables: ScoreTable[]}
 *   | {type: "today", dailies: Daily[], suggestions: Suggestion[]}
 *   | {type: "profile", profile: Profile, page: number, unknown: boolean, tournaments: Posting[]}
 *   | {type: "finished", finished: Posting[]}
 *   | {type: "about", text: string}
 *   | {type: "greeting", protocol: number, server: string, longest: number}
 *   | {type: "welcome", name: string, rating: number, key: string | null}
 *   | {type: "entered", resumed: boolean, lines: number}
 *   | {type: "saves", saves: Save[]}
 *   | {type: "rooms", rooms: Room[]}
 *   | {type: "lobby", waiting: Posting[], tournaments: Posting[], matches: Posting[]}
 *   | {type: "alike", names: string[]}
 *   | {type: "tournaments", own: Posting[]}
 *   | {type: "sheet", sheet: Sheet, you: Part}
 *   | {type: "pulse"}
 *   | {type: "warning", text: string}
 *   | {type: "refused", error: string}} Response
 * @typedef {{flag: string, label?: string, help: string, kind: string, values: [string, string][], default: string | null, usual?: string | null}} Field
 * @typedef {{name: string, description: string, is_default: boolean}} Opponent
 * @typedef {{id: string, title: string, description: string, seats: number, fewest_seats: number, most_seats: number, rated: boolean, group: string, scored: boolean, takes_turns: boolean, emblem: string, preferred: string, suggestions: [string, string][], opponents: Opponent[], form: Field[]}} Game
 * @typedef {{rank: number, name: string, rating: number, games: Record<string, Tally>, skill: Record<string, Skill>}} Standing
 */

/**
 * What the lobby's parts ask of the page.
 * @typedef {object} Desk
 * @property {(wish: Wish, needsName: boolean, onRefusal?: (error: string) => void) => void} go
 * @property {() => void} showAccount
 * @property {(name: string) => void} showProfile
 * @property {(game: string) => void} showScores
 * @property {(save: string) => void} deleteSave
 */

export {};
