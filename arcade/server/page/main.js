// Moves between the lobby and a match, and passes each message to whoever it is for.

import { Account } from "./shell/account.js";
import { signInCompany } from "./shell/company.js";
import { byId, render } from "./shell/dom.js";
import { Games } from "./shell/games.js";
import { Hall } from "./hall/hall.js";
import { Dialog, addLayer, clearToasts, setAddress, toast } from "./shell/layers.js";
import { Lobby } from "./lobby/lobby.js";
import { Names } from "./shell/names.js";
import { Place } from "./shell/place.js";
import { Play } from "./play/play.js";
import { ProfilePage } from "./lobby/profile.js";
import { showScores } from "./lobby/scores.js";
import { Socket } from "./shell/socket.js";

/** @import {Desk, Frame, Part, Response, Sheet, Wish} from "./types.js" */

const LOBBY_EVERY_MS = 2000;
const NOT_PLAYED = "Your last move may not have been played. Look at the position first.";

const socket = new Socket({
  status: (trouble) => render(byId("offline"), trouble),
  closed() {
    isReady = false;
    place.disconnected();
  },
  message: receive,
});
const account = new Account(() => socket.open());
const place = new Place(socket);
const names = new Names(account, () => socket.open());
const games = new Games();
/** @type {Desk} */
const desk = {
  go(wish, needsName, onRefusal) {
    clearToasts();
    // A match leads back to the top, where it then waits.
    const isLooking = wish.kind === "replay" || wish.kind === "room";
    cameFrom = isLooking ? { scroll: scrollY, reopen: Dialog.wayBack() } : null;
    go(wish, needsName, onRefusal);
  },
  showAccount: () => names.showAccount(),
  showProfile: (name) => socket.send({ type: "profile", name, page: 1 }),
  showScores: (game) => socket.send({ type: "scores", game }),
  deleteSave: (save) => socket.send({ type: "delete", save }),
};
const lobby = new Lobby(games, desk);
const profile = new ProfilePage(games, desk, (request) => socket.send(request));

let isReady = false;
/** @type {Play | Hall | null} What lies over the lobby. */
let view = null;
let removeLayer = () => {};
/** @type {{sheet: Sheet, you: Part} | null} The latest, which the next frames may belong to. */
let tournament = null;
/** @type {(() => void) | null} What to do once the connection is ready. */
let whenReady = null;
/** @type {((error: string) => void) | undefined} Shows a refusal in the form that has led to it. */
let complain;
/** @type {{scroll: number, reopen: () => void} | null} Where in the lobby the player has come from. */
let cameFrom = null;
/** @type {((occasion: string) => void) | null} Asks a link's guest for their name. */
let welcomeGuest = null;

/** @param {Response} response */
function receive(response) {
  switch (response.type) {
    case "greeting":
      return void signIn();
    case "entered":
      return void (place.entered(response.resumed, response.lines) && toast(NOT_PLAYED));
    case "frame":
      return void (place.takeFrame(response) && showFrame(response));
    case "sheet":
      tournament = response;
      return void (view instanceof Play && (view.tournament = response));
    case "profile":
      if (response.unknown) {
        if (location.pathname.startsWith("/p/")) setAddress("/");
        return toast(`Nobody here is called ${response.profile.name}.`, true);
      }
      return void (view || profile.show(response, account.player?.name));
    case "scores":
      return void (
        view ||
        document.querySelector("dialog") ||
        showScores(games.titleOf(response.game), response.tables, desk)
      );
    case "about":
      return welcomeGuest?.(response.text);
    case "warning":
      return toast(response.text);
    case "refused":
      if (place.pending.some((line) => !line.startsWith("!"))) toast(NOT_PLAYED);
      place.forget();
      showLobby();
      return (complain ?? toast)(response.error);
    default:
      if (lobby.take(response)) askForLists(["finished"]);
      return void (view instanceof Play && view.offerNext(nextMatch(view.link)));
  }
}

async function signIn() {
  const refusal = await account.signIn(socket);
  const next = whenReady;
  [isReady, whenReady] = [true, null];
  socket.send({ type: "sheets" });
  place.connected(account.player?.name, account.returnedAs);
  names.answered(refusal);
  next?.();
  if (!place.held) showLobby();
}

/**
 * @param {Wish} wish
 * @param {boolean} needsName
 * @param {(error: string) => void} [onRefusal]
 */
function go(wish, needsName, onRefusal) {
  complain = onRefusal;
  if (!needsName || account.hasName) return void enter(wish);
  if (wish.kind !== "visit") return names.ask(() => enter(wish));
  // Whoever gives a name here has chosen to take part.
  const follow = (/** @type {boolean} */ watch) => () =>
    place.enter({ kind: "room", id: wish.id, watch });
  welcomeGuest = (occasion) => {
    welcomeGuest = null;
    names.ask(follow(false), follow(true), occasion);
    setAddress(`/r/${wish.id}`);
  };
  socket.send({ type: "about", id: wish.id });
}

/** @param {Wish} wish */
async function enter(wish) {
  if (wish.kind !== "play" || !wish.company) return place.enter(wish);
  const refusal = await signInCompany(wish.company, account);
  if (refusal) return (complain ?? toast)(refusal);
  whenReady = () => place.enter(wish);
  socket.open();
}

/** @param {Frame} frame */
function showFrame(frame) {
  if (frame.update.reply && frame.update.error === null) clearToasts();
  const back = frame.back?.kind === "room" && frame.back;
  const data = frame.update.view === null && back && back.id === tournament?.sheet.id && tournament;
  const Kind = data ? Hall : Play;
  if (!(view instanceof Kind)) {
    Dialog.closeAll();
    complain = undefined;
    clearToasts(".passing");
    if (view) view.close();
    else removeLayer = addLayer(() => view?.askToLeave());
    view = new Kind(place, leave);
    render(byId("view"), view.element);
    scrollTo(0, 0);
  }
  if (frame.back?.kind === "replay") setAddress(`/m/${encodeURIComponent(frame.back.id)}`);
  else if (frame.back) setAddress(back ? `/r/${back.id}${back.watch ? "?watch" : ""}` : "/");
  if (frame.scene.waits && !frame.scene.time && !frame.update.your_turn) askForLists(["rooms"]);
  const isArranged = back && back.id === tournament?.sheet.id;
  if (view instanceof Play) view.show(frame, isArranged ? tournament : null);
  else if (data) view.show(frame, data);
}

/**
 * The way to another match in which it is the player's turn.
 * @param {string | undefined} link That of the present one.
 */
function nextMatch(link) {
  const next = lobby.nextTurn(link);
  return (
    next &&
    (() => {
      cameFrom = null;
      leave();
      desk.go({ kind: "visit", id: next.id }, true);
    })
  );
}

function leave() {
  place.leave();
  showLobby();
  scrollTo(0, cameFrom?.scroll ?? 0);
  cameFrom?.reopen();
  cameFrom = null;
}

function showLobby() {
  if (view) {
    Dialog.closeAll();
    clearToasts(".passing");
    view.close();
    removeLayer();
    view = null;
  }
  // A link stays in the address while its guest is asked for a name.
  if (!names.isAsking) setAddress("/");
  document.title = "Arcade";
  render(byId("view"), lobby.element);
  lobby.open(account.player);
  askForLists(["lobby", "tournaments", "rooms", "saves", "today", "finished"]);
}

/** @param {string[]} lists */
function askForLists(lists) {
  if (!isReady) return;
  for (const type of lists)
    if (account.player || ["lobby", "today", "finished"].includes(type)) socket.send({ type });
}

/** Follows the address: a link to a room, a match or a player, an invitation, or the owner's link. */
function start() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [key, name] = [fields.get("key")?.match(/[\w-]+/)?.[0], fields.get("name")];
  const id = location.pathname.toLowerCase().match(/^\/+r\/+([a-z0-9-]*[a-z0-9])/)?.[1];
  const finished = location.pathname.toLowerCase().match(/^\/+m\/+([a-z0-9-]*[a-z0-9])/)?.[1];
  const whose = new URLSearchParams(
    `name=${location.pathname.match(/^\/p\/([^/]+)/)?.[1] ?? ""}`,
  ).get("name");
  const watch = new URLSearchParams(location.search).has("watch");
  setAddress(id ? `/r/${id}${watch ? "?watch" : ""}` : "/");
  const held = place.held?.wish;
  if (key || (id && (held?.kind !== "room" || held.id !== id || held.watch !== watch)))
    place.forget();
  if (whose || (finished && (held?.kind !== "replay" || held.id !== finished))) place.forget();
  if (whose) whenReady = () => desk.showProfile(whose);
  if (finished && !place.held) whenReady = () => go({ kind: "replay", id: finished }, false);
  if (id && !place.held)
    whenReady = () => go(watch ? { kind: "room", id, watch } : { kind: "visit", id }, !watch);
  if (key && name) account.want(name, key);
  else if (key) {
    account.ownerKey = key;
    whenReady = () => names.showAccount();
  }
  if (!id && !finished && !place.held) showLobby();
  socket.open();
}

setInterval(() => void (view || askForLists(["lobby", "tournaments", "rooms"])), LOBBY_EVERY_MS);
document.addEventListener(
  "visibilitychange",
  () => void (view || document.hidden || askForLists(["rooms", "saves", "today"])),
);
document.addEventListener(
  "visibilitychange",
  () => void (view instanceof Play && view.pauseIfUnseen()),
);
addEventListener("keydown", (event) => void (view instanceof Play && view.key(event)));
addEventListener("hashchange", start);
start();
