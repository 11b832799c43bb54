import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import {
  PHONE,
  buttonOf,
  card,
  linkOn,
  openArcade,
  press,
  sees,
  signIn,
  square,
  startGame,
} from "./arcade.js";

const arcade = await openArcade();

test("a match is found on the player's page, reviewed, shared and deleted", async () => {
  const page = await arcade.visit(arcade.url, PHONE);
  await startGame(page, "Ada", "Four in a row");
  await square(page, "a1").tap();
  await sees(page, "Computer dropped");
  await press(page, "Resign");
  await press(page, "Resign");
  await sees(page, "Computer won.");
  await press(page, "Lobby");
  await card(page, "Four in a row").getByText("Next opponent: normal.").waitFor();

  await press(page, "Your history");
  await sees(page, "Against the bot");
  await press(page, "Replay");
  await press(page, "Review");
  await press(page, "Next");
  await sees(page, "You played a. A hint would say");
  assert.equal(await buttonOf(page, "Take over").count(), 1);
  await press(page, "Menu");
  await press(page, "Share the replay");
  const link = await linkOn(page);
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Download as a save"),
  ]);
  assert.equal(JSON.parse(readFileSync(await file.path(), "utf8")).game, "four-in-a-row");

  await press(page, "Close");
  await page.goBack();
  await sees(page, "Against the bot");

  const stranger = await arcade.visit(link);
  await press(stranger, "Next");
  await sees(stranger, "Ada dropped a disc into a.");
  assert.equal(await buttonOf(stranger, "Take over").count(), 0);
  await stranger.reload();
  await sees(stranger, "Replay, step 1");
  await press(stranger, "Leave");
  await press(stranger, "Ada");
  await sees(stranger, "Lost vs normal");
  assert.equal(await stranger.getByRole("button", { name: "Replay" }).count(), 0);

  await page.goto(stranger.url());
  await press(page, "Delete all my replays");
  await press(page, "Delete");
  await page.getByRole("button", { name: "Replay", exact: true }).waitFor({ state: "detached" });
  await stranger.goto(link);
  await sees(stranger, "moves are not kept");
});

test("the daily challenge is continued, and ends with lines to copy and a table", async () => {
  const page = await arcade.visit(arcade.url, PHONE);
  const row = page.getByRole("listitem", { name: "Today's Evil hangman" });
  await press(row, "Try it");
  await signIn(page, "Bo");
  await press(page, "Q");
  await sees(page, /q/);
  await press(page, "Lobby");
  await press(row, "Go on");
  await press(page, "Resign");
  await press(page, "Resign");
  assert.match(
    await page.getByLabel("For a friend").inputValue(),
    /^Evil hangman, 2.*\n.+\nLost .*Streak: 1 day\.$/,
  );
  await press(page, "Close");
  await press(page, "Lobby");
  await press(row, "Results");
  await page
    .getByRole("dialog")
    .getByRole("row", { name: /^1 Bo Lost/ })
    .waitFor();
  await press(page, "Play it again as practice");
  await sees(page, "this one is practice");
});

test("each of two friends sees their own skill, and its chart starts before the match", async () => {
  const [host, guest] = await arcade.friends(["Ivy", "Jo"]);
  await press(host, "Resign");
  await press(host, "Resign");
  await sees(host, "Ivy's skill: 1338 (-162), still provisional.");
  await sees(guest, "Jo's skill: 1662 (+162), still provisional.");
  await press(host, "Lobby");
  await host.getByLabel("Rank by").selectOption("xtreme");
  await sees(host, "1338?");
  await press(host, "Your history");
  await host.getByRole("img", { name: /^From 1500 to 1338/ }).waitFor();
});

test("whatever would cost the daily attempt asks first, and names the cost", async () => {
  const page = await arcade.visit(arcade.url, PHONE);
  await press(page.getByRole("listitem", { name: "Today's Evil hangman" }), "Try it");
  await signIn(page, "Kim");
  await press(page, "Q");
  await press(page, "Save");
  await page.getByLabel("Its name").fill("early");
  await press(page, "Save");
  await sees(page, "Saved as early.");
  await press(page, "Z");
  await press(page, "Hint");
  await sees(page, "your attempt at the daily challenge is lost");
  await press(page, "Cancel");

  for (const [open, act, question] of [
    ["Replay", "Take over", "Play on from here?"],
    ["Continue", "X", "Play on from this save?"],
  ]) {
    await press(page, "Lobby");
    await press(page, "More for Evil hangman");
    await press(page.getByRole("listitem", { name: "early" }), open);
    await press(page, act);
    await sees(page, question);
    await sees(page, "your attempt at the daily challenge is lost");
    await press(page, "Cancel");
  }
  await sees(page, "rated");
  await press(page, "X");
  await press(page, "Play on");
  await sees(page, "Your later moves are kept as the save");
  await sees(page, "practice");
});

test("a match that has ended leaves the unfinished ones, though it has a save", async () => {
  const page = await arcade.visit(arcade.url, PHONE);
  await startGame(page, "Zed", "Four in a row", { Opponent: "easy" });
  await square(page, "a1").tap();
  await sees(page, "Computer dropped");
  await press(page, "Save");
  await press(page, "Save");
  await sees(page, "Saved as");
  await press(page, "Resign");
  await press(page, "Resign");
  await sees(page, "Computer won.");
  await press(page, "Lobby");
  await sees(page, "Saves of finished matches");
  assert.equal(await page.getByRole("region", { name: "Your matches" }).count(), 0);
});

test("a preset's choices show in the form, and one of them can be turned off", async () => {
  const page = await arcade.visit(arcade.url, PHONE);
  await press(card(page, "Battleship"), "Friends and options");
  await press(page, "Russian rules");
  assert.equal(await page.locator("[name=touch]").inputValue(), "none");
  assert.ok(await page.getByLabel("Extra shot").isChecked());
  await page.getByLabel("Extra shot").uncheck();
  await press(page, "Start");
  await signIn(page, "Yan");
  await sees(page, "Placing ships");
  await press(page, "Menu");
  await press(page, "Rules");
  await sees(page, "may not touch");
  assert.doesNotMatch(await page.locator("dialog").textContent(), /fires? again/);
});
