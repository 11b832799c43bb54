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
  await page.evaluate(() => {
    localStorage.setItem("key:weiss", JSON.stringify("left over from a refusal"));
    localStorage.setItem("key:weiß", localStorage.getItem("key:Weiß"));
    localStorage.removeItem("key:Weiß");
  });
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
  await press(owner, "Hand a name back");
  await sees(owner, "Pick a name");
  await press(owner, "<b>Cy</b>");
  await isSignedIn(await arcade.visit(await linkOn(owner)), "<b>Cy</b>");
});

test("the page plays with storage blocked, and says what that means", async () => {
  const prepare = () => {
    const get = () => {
      throw new DOMException("blocked", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, name, { get });
  };
  const page = await arcade.visit(arcade.url, { prepare });
  await startGame(page, "Di", "rpsXtreme");
  await sees(page, "This browser stores nothing");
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
