// A name belongs to its player, on any device.

import assert from "node:assert/strict";
import { test } from "node:test";

import { card, linkOn, openArcade, press, sees, signIn, startGame } from "./arcade.js";

const arcade = await openArcade();
const full = await openArcade("--max-connections", "12");

const isSignedIn = (page, name) =>
  page.locator(".account").getByText(name, { exact: true }).waitFor();

async function account(page, item) {
  await page.locator(".account").click();
  if (item) await press(page, item);
}

test("a player adds a device, signs out, and comes back with the key", async () => {
  const [laptop] = await arcade.friends(["Ada", "Bo"]);
  const lobby = await arcade.visit(arcade.url, { beside: laptop });
  await isSignedIn(lobby, "Ada");
  await account(lobby, "Add another device");
  const phone = await arcade.visit(`${await linkOn(lobby)}.`);
  await sees(phone, "rpsXtreme vs Bo");
  await account(phone, "Sign out");
  const key = await phone.getByLabel("Your key").inputValue();
  await press(phone, "Sign out");
  await phone.getByText("rpsXtreme vs Bo").waitFor({ state: "detached" });
  await account(phone);
  await signIn(phone, "ada");
  await sees(phone, "Ada is taken");
  await phone.getByText("I have a key").click();
  await phone.getByLabel("Your name").fill("Somebody else");
  await phone.getByLabel("The key, or its link").fill(` ${key} `);
  await press(phone, "Go on");
  await press(phone, "Return");
  await sees(phone, "Your throw.");
});

test("only the server says which names are the same, even for the keys of release 1", async () => {
  const page = await arcade.visit();
  await account(page);
  await signIn(page, "Weiß");
  await isSignedIn(page, "Weiß");
  const [cookie] = await page.context().cookies();
  await page.context().clearCookies();
  await page.evaluate((key) => {
    localStorage.setItem("key:weiss", JSON.stringify("left over from a refusal"));
    localStorage.setItem("key:weiß", JSON.stringify(key));
  }, new URLSearchParams(cookie.value).get("key"));
  for (const [typed, spelled] of [
    ["Οδυσσευς", "Οδυσσευς"],
    ["WEISS", "Weiß"],
    ["οδυσσευσ", "Οδυσσευς"],
  ]) {
    await account(page, "Switch player");
    await signIn(page, typed);
    await isSignedIn(page, spelled);
  }
  await account(page, "Switch player");
  await press(page, "Weiß");
  await isSignedIn(page, "Weiß");
});

test("the owner hands a name back", async () => {
  const lost = await arcade.visit();
  await account(lost);
  await signIn(lost, "<b>Cy</b>");
  await isSignedIn(lost, "<b>Cy</b>");
  const owner = await arcade.visit(arcade.ownerLink);
  await sees(owner, "You own this arcade");
  await press(owner, "Manage the players");
  await sees(owner, "Pick a name");
  await press(owner, "<b>Cy</b>");
  await press(owner, "Hand the name back");
  await isSignedIn(await arcade.visit(await linkOn(owner)), "<b>Cy</b>");
});

test("the sign-in outlasts local storage, and no script can read it", async () => {
  const page = await arcade.visit();
  await account(page);
  await signIn(page, "Eve");
  await isSignedIn(page, "Eve");
  const [{ httpOnly, sameSite, value }] = await page.context().cookies();
  assert.deepEqual([httpOnly, sameSite], [true, "Strict"]);
  const readable = await page.evaluate(() =>
    JSON.stringify([document.cookie, localStorage, sessionStorage]),
  );
  assert.ok(!readable.includes(new URLSearchParams(value).get("key")));
  await page.evaluate(() => localStorage.clear());
  await isSignedIn(await arcade.visit(arcade.url, { beside: page }), "Eve");
});

test("two tabs keep their two players, and signing out holds in every tab", async () => {
  const first = await arcade.visit();
  await startGame(first, "Flo", "rpsXtreme", { Opponent: "friend" });
  const link = await linkOn(first);
  const second = await arcade.visit(arcade.url, { beside: first });
  await isSignedIn(second, "Flo");
  await account(second, "Switch player");
  await signIn(second, "Gus");
  await isSignedIn(second, "Gus");
  await second.goto(link);
  await sees(second, "Your throw.");
  await first.reload();
  await sees(first, "Your throw.");
  assert.equal(await first.locator(".player.mine b").textContent(), "Flo");

  const third = await arcade.visit(arcade.url, { beside: first });
  await isSignedIn(third, "Flo");
  await account(third, "Sign out");
  await press(third, "Sign out");
  await isSignedIn(first, "Sign in");
  await first.reload();
  await isSignedIn(first, "Sign in");
  await press(second, "Rock");
  await sees(second, "Waiting for Flo.");
});

test("a link says who invites to what, before it asks for a name", async () => {
  const host = await arcade.visit();
  await startGame(host, "Hal", "Draughts", { Opponent: "friend" });
  await sees(await arcade.visit(await linkOn(host)), "Hal invites you to Draughts.");
  await sees(await arcade.visit(`${arcade.url}/r/nowhere`), "There is no such room.");
});

test("the owner renames a player, revokes their keys and forgets them", async () => {
  const player = await arcade.visit();
  await account(player);
  await signIn(player, "Ida");
  await isSignedIn(player, "Ida");
  const owner = await arcade.visit(arcade.ownerLink);
  const manage = async (...steps) => {
    for (const step of ["Manage the players", ...steps]) await press(owner, step);
  };
  await manage("Ida", "Rename");
  await owner.getByLabel("The new name").fill("Idun");
  await press(owner, "Rename");
  await isSignedIn(player, "Idun");
  await player.reload();
  await isSignedIn(player, "Idun");
  assert.equal((await player.context().cookies()).length, 1);

  await account(owner);
  await manage("Idun", "Revoke the keys", "Revoke");
  await sees(player, "no longer signed in as Idun");
  await account(owner);
  await manage("Idun", "Forget the player", "Forget");
  await sees(owner, "Idun is forgotten");
  await player.reload();
  await isSignedIn(player, "Sign in");
  assert.doesNotMatch(await (await fetch(`${arcade.url}/api/ratings`)).text(), /Id/);
});

test("a move that is tapped offline is played after a reload, once", async () => {
  const [ada, bo] = await arcade.friends(["Jo", "Kai"]);
  await ada.evaluate(() => (WebSocket.prototype.send = () => {}));
  await press(ada, "Rock");
  await ada.reload();
  await sees(ada, "Waiting for Kai.");
  await press(bo, "Rock");
  await sees(ada, "Turn 2");
  await ada.reload();
  await sees(ada, "Your throw.");
});

test("the page plays with storage blocked", async () => {
  const prepare = () => {
    const get = () => {
      throw new DOMException("blocked", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, name, { get });
  };
  const page = await arcade.visit(arcade.url, { prepare });
  await startGame(page, "Di", "rpsXtreme");
  await press(page, "Rock");
  await sees(page, "Turn 2");
});

test("a browser is told that the server is full", async () => {
  const page = await full.visit();
  await card(page, "Calculator").waitFor();
  const closed = await page.evaluate(() => {
    const sockets = Array.from({ length: 14 }, () => new WebSocket(`ws://${location.host}/ws`));
    return Promise.race(
      sockets.map(
        (socket) => new Promise((resolve) => (socket.onclose = ({ reason }) => resolve(reason))),
      ),
    );
  });
  assert.match(closed, /The server is full/);
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await sees(page, "The server is full");
});
