// Matches for more than two, and several people on one phone.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, linkOn, openArcade, press, sees, signIn, startGame, shoot } from "./arcade.js";

const arcade = await openArcade();
const fits = (page) =>
  page.locator(".screen").evaluate((it) => it.scrollHeight <= it.clientHeight + 1);

test("at hearts the computer's cards come one at a time", async () => {
  const page = await arcade.visit(arcade.url, PHONE);
  await startGame(page, "Ada", "Hearts", { Opponent: "easy" });
  const playable = page.locator("button.playing-card:not([aria-disabled])");
  for (const left of ["3 cards", "2 more cards", "1 more card"]) {
    await sees(page, `Pick ${left}`);
    await shoot(page, "hearts-passing");
    await playable.last().press("Enter");
  }
  await sees(page, /^(Lead|Follow|You have no)/);
  await playable.first().press("Enter");
  await sees(page, "took the trick");
  assert.equal(await page.locator(".sitter .playing-card").count(), 4);
  assert.ok(await fits(page));
  await shoot(page, "hearts-trick");
});

test("a table shows who has sat down, and its host fills it with bots", async () => {
  const host = await arcade.visit(arcade.url, PHONE);
  await startGame(host, "Bo", "Liar's dice", { Opponent: "friend", Seats: "6" });
  const guest = await arcade.visit(await linkOn(host), PHONE);
  await signIn(guest, "Christopher");
  await sees(host, "Christopher");
  await shoot(host, "table-waiting");
  await press(host, "Add easy bots");
  await press(host, "7 fours");
  await sees(guest, "The bid is 7 fours");
  assert.equal(await guest.locator(".sitter").count(), 6);
  assert.ok(await fits(guest));
  await shoot(guest, "liars-dice-bid");
  await press(guest, "Call");
  await sees(host, "lost a die");
  await host.locator(".die.down").first().waitFor({ state: "detached" });
  await shoot(host, "liars-dice-showdown");
});

test("two people share a phone, behind a cover, and find their match again", async () => {
  const page = await arcade.visit(arcade.url, PHONE);
  await startGame(page, "Cy", "Liar's dice", { Opponent: "device", "Who else": "Di" });
  await sees(page, "Pass the device to Cy.");
  assert.equal(await page.locator(".die:not(.down)").count(), 0);
  await shoot(page, "cover");
  await press(page, "I am Cy");
  await page.getByRole("button", { name: "2 fours" }).press("Enter");
  await sees(page, "Pass the device to Di.");
  await page.getByRole("button", { name: "Lobby" }).press("Enter");
  await sees(page, "Liar's dice: Cy, Di");
  await press(page, "Continue");
  await page.getByRole("button", { name: "I am Di" }).press("Enter");
  await sees(page, "Di: The bid is 2 fours");
});
