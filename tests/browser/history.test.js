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
  await sees(page, "Your skill: 1338 (-162), still provisional.");
  await press(page, "Lobby");
  await card(page, "Four in a row").getByText("easy").waitFor();

  await press(page, "Your history");
  await page.getByRole("img", { name: /^From 1500 to 1338/ }).waitFor();
  await press(page, "Replay");
  await press(page, "Review");
  await press(page, "Next");
  await sees(page, "You played a. The hint was");
  assert.equal(await buttonOf(page, "Play on").count(), 1);
  await press(page, "Menu");
  await press(page, "Share the replay");
  const link = await linkOn(page);
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Download as a save"),
  ]);
  assert.equal(JSON.parse(readFileSync(await file.path(), "utf8")).game, "four-in-a-row");

  const stranger = await arcade.visit(link);
  await press(stranger, "Next");
  await sees(stranger, "Ada dropped a disc into a.");
  assert.equal(await buttonOf(stranger, "Play on").count(), 0);
  await stranger.reload();
  await sees(stranger, "Replay, step 1");
  await press(stranger, "Stop");
  await stranger.getByLabel("Rank by").selectOption("four-in-a-row");
  await sees(stranger, "1338?");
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
