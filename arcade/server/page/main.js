// Moves between the lobby and a match, and asks for a name when one is needed.

import { Connection } from "./connection.js";
import { button, dialog, fill, form, h } from "./dom.js";
import { Lobby } from "./lobby.js";
import { Play } from "./play.js";

/** @import {Frame, Wish} from "./types.js" */

const IN_A_MATCH = "match";

const view = /** @type {HTMLElement} */ (document.getElementById("view"));
/** @type {Play | null} */
let play = null;
/** @type {(() => void) | null} What to do once the connection is ready. */
let whenReady = null;
/** @type {HTMLDialogElement | null} */
let nameDialog = null;

const connection = new Connection({
  status: (online) => document.getElementById("offline")?.toggleAttribute("hidden", online),
  ready,
  frame: showFrame,
  saves: (saves) => lobby.showSaves(saves),
  rooms: (rooms) => lobby.showRooms(rooms),
  warning: (text) => play?.note(text),
  refused,
});

const lobby = new Lobby(await (await fetch("/api/games")).json(), {
  go,
  changePlayer: () => askName(null),
  deleteSave: (save) => connection.ask({ type: "delete", save }),
});

function ready() {
  const next = whenReady;
  whenReady = null;
  if (connection.player) nameDialog?.close();
  if (!connection.place) showLobby();
  next?.();
}

/** @param {string} error */
function refused(error) {
  showLobby();
  // The dialog that asked stays open, so that nothing typed in it is lost.
  fill([...document.querySelectorAll("dialog .error")].at(-1) ?? lobby.error, error);
}

/**
 * @param {Wish} wish
 * @param {boolean} needsName
 */
function go(wish, needsName) {
  fill(lobby.error);
  if (needsName && !connection.player) askName(wish);
  else connection.enter(wish);
}

/** @param {Wish | null} wish Where to go once signed in. */
function askName(wish) {
  const input = h("input", { required: true, maxlength: 64, autocomplete: "nickname" });
  const signIn = () => {
    whenReady = wish && (() => connection.enter(wish));
    connection.signIn(input.value);
  };
  const watch = wish?.kind === "room" && (() => connection.enter({ ...wish, watch: true }));
  const body = form(
    signIn,
    h("label", { class: "field" }, h("b", {}, "Your name"), input),
    h("p", { class: "faint" }, "A new name becomes yours, and this browser keeps its key."),
    h("p", { class: "error", role: "alert" }),
    h(
      "div",
      { class: "buttons" },
      h("button", { class: "primary" }, "Go on"),
      watch && button("Just watch", watch),
    ),
  );
  nameDialog = dialog("Who is playing?", body);
}

/** @param {Frame} frame */
function showFrame(frame) {
  if (!play) {
    for (const open of document.querySelectorAll("dialog")) open.close();
    play = new Play((line) => connection.send(line), leave);
    fill(view, play.element);
    scrollTo(0, 0);
    if (history.state !== IN_A_MATCH) history.pushState(IN_A_MATCH, "");
  }
  play.show(frame);
}

function leave() {
  connection.leave();
  showLobby();
  if (history.state === IN_A_MATCH) history.back();
  else history.replaceState(null, "", "/");
}

/** The browser's Back button leads from a match to the lobby. */
function goBack() {
  if (location.hash) return;
  if (!play) return history.replaceState(null, "", "/");
  history.pushState(IN_A_MATCH, "");
  play.askToLeave();
}

function showLobby() {
  play?.close();
  play = null;
  document.title = "Arcade";
  if (!lobby.element.isConnected) fill(view, lobby.element);
  lobby.refresh(connection.player?.name);
  lobby.showRooms([]);
  if (!connection.player) return lobby.showSaves([]);
  connection.ask({ type: "rooms" });
  connection.ask({ type: "saves" });
}

/** Follows the address: a room's link, an invitation, or the owner's link. */
function start() {
  const secret = new URLSearchParams(location.hash.slice(1));
  const [key, name] = [secret.get("key"), secret.get("name")];
  const id = location.pathname.match(/^\/r\/(\w+)/)?.[1];
  history.replaceState(history.state, "", location.pathname + location.search);
  if (key || connection.place?.path !== location.pathname) connection.forgetPlace();
  if (id && !connection.place) {
    const watch = new URLSearchParams(location.search).has("watch");
    whenReady = () => go({ kind: "room", id, watch }, !watch);
  }
  if (!key) return connection.open();
  connection.offerKey(key);
  if (!name) whenReady = () => askName(null);
  connection.signIn(name);
}

addEventListener("keydown", (event) => play?.key(event));
addEventListener("hashchange", start);
addEventListener("popstate", goBack);
start();
