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
    "Organise only": true,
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

test("a league waits in its players' lists, and its organiser corrects a result while playing", async () => {
  const boss = await arcade.visit();
  const fields = { Format: "round-robin", Title: "Winter", Clock: "86400", Turns: "1" };
  await openTournament(boss, "Olga", "rpsXtreme", fields);
  const guest = await arcade.visit(await linkOn(boss));
  await sees(guest, "Olga invites you to Winter");
  await signIn(guest, "Pia");
  await sees(guest, "2 entrants");
  await press(guest, "Lobby");
  await press(boss, "Start the tournament");
  await sees(boss, "Round 1 of 1 ·");
  await press(boss, "Menu");
  await buttonOf(boss, "Remove an entrant").waitFor();
  await press(boss, "Pause the tournament");
  await sees(boss, "The tournament is paused.");
  for (const step of ["Standings", "Go to your match", "Rock", "Lobby"]) await press(boss, step);

  await sees(guest, "Your turn · 24 hours left");
  await press(guest.getByRole("listitem", { name: "rpsXtreme vs Olga" }), "Return");
  await press(guest, "Paper");
  await sees(guest, "Pia has won the tournament.");
  await sees(boss, "While you were away, you lost");
  await press(boss.getByRole("listitem", { name: "Winter" }), "Standings");
  for (const step of ["Correct…", "Pia beat Olga", "Olga won"]) await press(boss, step);
  await sees(guest, "Olga has won the tournament.");
  await guest.goto(`${arcade.url}/p/Pia`);
  await sees(guest, "Place 2 of 2");
  await press(guest, "Replay");
  await sees(guest, "This match was part of Winter.");
});
