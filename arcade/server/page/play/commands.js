// The row of commands under a match, and the menu with the rest.

import { button, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { Dialog, confirmFirst, menu } from "../shell/layers.js";
import { orders } from "../hall/organiser.js";
import { clockText } from "./players.js";
import { download } from "../lobby/profile.js";
import { askSaveName } from "../lobby/saves.js";
import { copyable, share, sharing } from "../shell/share.js";

/** @import {Child} from "../shell/dom.js" */
/** @import {Frame, Tournament} from "../types.js" */

const LABELS = {
  undo: "Undo",
  redo: "Redo",
  hint: "Hint",
  save: "Save",
  resign: "Resign",
  replay: "Replay",
};

export class Commands {
  /** @type {((error: string | null) => void) | undefined} For a dialog that waits for an answer. */
  onAnswer;

  /** @param {(line: string) => void} send */
  constructor(send) {
    this.send = send;
  }

  /**
   * @param {Frame} frame
   * @param {number} elapsed Milliseconds since it came.
   * @param {(() => void) | undefined} toNext Leads to another match that waits for the player.
   * @returns {Child[]}
   */
  dock(frame, elapsed, toNext) {
    const { actions, decision, players } = frame.scene;
    /** @param {keyof typeof LABELS} action */
    const tool = (action) =>
      button([icon(action), LABELS[action]], () => this.#act(action, frame), {
        class: `tool${action.endsWith("do") ? " repeats" : ""}`,
        off: !actions.includes(action),
      });
    /** @param {keyof typeof LABELS} action */
    const ifOffered = (action) => actions.includes(action) && tool(action);
    const isPrivate = actions.includes("save");
    // Between people the replay opens in a tab of its own, so that the room is kept for a rematch.
    const link = frame.scene.replay_link;
    const replay =
      ifOffered("replay") ||
      (link &&
        button([icon("replay"), "Replay"], () => open(new URL(link).pathname), { class: "tool" }));
    if (decision) {
      const wait = decision.wait - elapsed;
      const choices = decision.choices.map(({ label, line }, index) =>
        button(wait > 0 ? `${label} in ${clockText(wait)}` : label, () => this.send(line), {
          class: index === 0 && line !== "!decline" ? "wide primary" : "wide",
          off: wait > 0,
        }),
      );
      return [...choices, ifOffered("resign"), replay];
    }
    if (actions.includes("again")) {
      const label = isPrivate || players.length < 2 ? "Play again" : "Offer a rematch";
      return [
        button(label, () => this.send("!again"), { class: "wide primary" }),
        replay,
        ifOffered("undo"),
        ifOffered("save"),
      ];
    }
    if (isPrivate && frame.scene.time)
      return [
        frame.scene.time === "paused"
          ? button([icon("play"), "Go on"], () => this.send("!resume"), { class: "wide primary" })
          : button([icon("pause"), "Pause"], () => this.send("!pause"), { class: "wide" }),
        ifOffered("hint"),
        ifOffered("resign"),
      ];
    if (isPrivate)
      return [tool("undo"), tool("redo"), ifOffered("hint"), tool("save"), ifOffered("resign")];
    return [
      frame.scene.waits &&
        !frame.update.your_turn &&
        toNext &&
        button("Next match", toNext, { class: "wide primary" }),
      frame.scene.in_league &&
        button([icon("cup"), "Standings"], () => this.send("!watch"), { class: "tool" }),
      button([icon("rules"), "Rules"], () => this.send("!help"), { class: "tool" }),
      ifOffered("resign"),
    ];
  }

  /**
   * @param {Frame} frame
   * @param {Tournament | null} tournament
   * @param {Child} legend
   * @param {() => void} type Opens the box for typing.
   */
  showMenu({ scene }, tournament, legend, type) {
    const { link, log, title, replay_link: replay } = scene;
    const isWithAPerson =
      scene.actions.includes("resign") &&
      scene.players.length === 2 &&
      !scene.players.some(({ bot }) => bot);
    menu(title, [
      ["Rules", () => this.send("!help")],
      isWithAPerson && ["Offer a tie", () => this.send("!draw")],
      isWithAPerson &&
        scene.takes_back && ["Ask to take a move back", () => this.send("!takeback")],
      log.length > 0 && ["Latest moves", () => new Dialog("Latest moves", moves(log), legend)],
      link !== undefined && ["Share the link", () => new Dialog("Others can watch", sharing(link))],
      replay !== undefined && ["Share the replay", () => shareReplay(replay)],
      ...(tournament ? orders(tournament, this.send) : []),
      ["Type a move or a command", type],
    ]);
  }

  /**
   * @param {keyof typeof LABELS} action
   * @param {Frame} frame
   */
  #act(action, { scene, update }) {
    const send = () => this.send(`!${action}`);
    if (action === "save") this.onAnswer = askSaveName(scene, this.send);
    else if (action === "resign")
      confirmFirst(
        scene.players.length > 1
          ? `Resign as ${scene.players[update.seat ?? 0].name}?`
          : "Give this match up?",
        scene.players.length === 1 && update.score !== null
          ? "The run ends here."
          : scene.players.length > 2
            ? "You finish behind everyone who is still playing. If they play on, the computer takes your seat."
            : "It counts as a loss.",
        "Resign",
        send,
      );
    else send();
  }
}

/** @param {string} link */
function shareReplay(link) {
  new Dialog(
    "Anyone with this link can replay it",
    copyable(
      "The link",
      link,
      button("Share", () => share(link)),
    ),
    button("Download as a save", () => download(link.slice(link.lastIndexOf("/") + 1))),
  );
}

/** @param {string[]} log */
export const moves = (log) => h("ol", { class: "log" }, ...log.map((line) => h("li", {}, line)));

/**
 * @param {string} title
 * @param {string} help The rules, and then the commands.
 */
export function showRules(title, help) {
  const [rules, commands] = help.split("\n\nCommands:\n");
  const typed = h(
    "details",
    {},
    h("summary", {}, "Commands that you can type"),
    h("p", { class: "commands" }, commands),
  );
  new Dialog(title, ...rules.split("\n").map((paragraph) => h("p", {}, paragraph)), typed);
}
