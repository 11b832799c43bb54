// Running a tournament from the page.

import assert from "node:assert/strict";
import { test } from "node:test";

import { buttonOf, linkOn, openArcade, openTournament, press, sees, signIn } from "./arcade.js";

const arcade = await openArcade();

test("an organiser runs one, and its entrants come and go", async () => {
  const boss = await arcade.visit();
  await openTournament(boss, "Boss", "rpsXtreme", {
    Format: "round-robin",
    Title: "<i>Cup</i>",
    "No play": true,
    Turns: "1",
  });
  const link = await linkOn(boss);
  const [ada, troll] = [await arcade.visit(link), await arcade.visit()];
  await signIn(ada, "Ada");
  await press(troll, "Sign in");
  await signIn(troll, "Troll");
  await press(troll, "Open");
  await sees(troll, "1 entrant");
  await press(troll, "Enter the tournament");
  const terminal = arcade.run("ivy", "join", link, "--name", "Ivy", "--json");
  await sees(boss, "3 entrants");

  await boss.goBack();
  await press(boss, "Return");
  for (const step of ["Remove…", "Troll", "Remove"]) await press(boss, step);
  await sees(troll, "has removed you");
  await press(ada, "Lobby");
  await press(boss, "Start the tournament");
  await press(boss, "Pause");
  await buttonOf(boss, "Resume").waitFor();
  await sees(ada, "Your match is on!");
  await press(ada, "Return");
  await boss.getByRole("button", { name: /^Watch/ }).click();
  await buttonOf(ada, "Nuke").waitFor();
  await press(ada, "Rock");
  await sees(boss, "Waiting for Ivy.");
  await boss.goBack();
  await sees(boss, "Standings");
  while (!JSON.parse(await terminal.read()).your_turn);
  terminal.send("paper");
  await Promise.all([boss, ada].map((page) => sees(page, "Ivy has won the tournament.")));
  await sees(ada, "You are in place 2 of 2.");
  assert.equal(await ada.locator("h1").textContent(), "<i>Cup</i>");
});

test("withdrawing asks first, and a projector turns its pages", async () => {
  const page = await arcade.visit();
  await openTournament(page, "Bo", "rpsXtreme", { Bots: "40" });
  const projector = await arcade.visit(`${await linkOn(page)}?watch`, { beside: page });
  for (const step of ["Menu", "Withdraw"]) await press(page, step);
  await sees(page, "gives up your remaining matches");
  await press(page, "Withdraw");
  await sees(page, "40 entrants");
  await press(page, "Start the tournament");
  await sees(projector, "page 2 of 2");
  assert.equal(await projector.locator("tbody tr").count(), 8);
});
