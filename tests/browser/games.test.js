import assert from "node:assert/strict";
import { test } from "node:test";

import {
  PHONE,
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

test("a whole battleship match, with undo, save, reload and load", async () => {
  const page = await arcade.visit();
  await startGame(page, "Ada", "Battleship", { Size: "4x4", Fleet: "Long:4,Short:2" });
  await square(page, "a1").click({ button: "right" });
  await square(page, "a1").click();
  await sees(page, "Long placed at a1, upright.");
  await square(page, "a2").hover();
  await page.locator(".preview.barred").waitFor();
  await press(page, "Random");
  await press(page, "Ready");
  await sees(page, "Enemy waters");
  await square(page, "b2").click();
  await sees(page, "You fired at b2");
  assert.match(await page.locator("#announcer").textContent(), /You fired at b2.*Computer fired/);
  await press(page, "Undo");
  await press(page, "Take it back");
  await sees(page, "now practice");
  await press(page, "Redo");
  await press(page, "Hint");
  await page.locator(".sea .square.heavy").first().waitFor();
  await press(page, "Save");
  await press(page, "Save");
  await sees(page, "Saved as");
  await page.reload();
  await sees(page, "You fired at b2");
  await press(page, "Lobby");
  await press(page.getByRole("listitem", { name: /^Battleship/ }), "Continue");
  await sees(page, "You fired at b2");
  while (await page.locator(".board.active").count()) {
    const target = page.locator(".board.active .square.faint").first();
    const name = await target.getAttribute("data-square");
    await target.click();
    await sees(page, `You fired at ${name}`);
  }
  assert.match(await page.locator(".prompt").textContent(), /won\./);
  await press(page, "Replay");
  await press(page, "Next");
  await sees(page, "Replay, step 1");
});

test("two browsers play each other while a third watches, and names stay text", async () => {
  const host = await arcade.visit();
  await startGame(host, "<img src=x>", "rpsXtreme", { Opponent: "friend", Turns: "1" });
  const link = await linkOn(host);
  const guest = await arcade.visit(link);
  await signIn(guest, "Bo");
  await sees(guest, "<img src=x>");
  const watcher = await arcade.visit(link);
  await press(watcher, "Just watch");
  await press(host, "Rock");
  await sees(watcher, "Waiting for Bo.");
  await guest.goto("about:blank");
  await sees(host, /^away$/);
  await guest.goto(link);
  await press(guest, "Paper");
  await Promise.all([sees(guest, "You won."), sees(host, "Bo won."), sees(watcher, "Bo won.")]);
  assert.equal(await guest.locator("img[src=x]").count(), 0);
});

test("a browser plays `arcade join`, against the clock", async () => {
  const terminal = arcade.run(
    "cy",
    "join",
    arcade.url,
    "rps",
    "--name",
    "Cy",
    "--vs",
    "human",
    "--rounds",
    "1",
  );
  const page = await arcade.visit();
  await startGame(page, "Di", "Rock-paper-scissors", { Opponent: "human", Rounds: "1" });
  await page.getByRole("timer").first().waitFor();
  await press(page, "Scissors");
  assert.match(await terminal.read(), /The match starts/);
  terminal.send("rock");
  await sees(page, "Cy won.");
  assert.match(await terminal.read(), /You won the round/);
});

test("the other games, by keyboard alone", async () => {
  const page = await arcade.visit();
  const open = async (title) => {
    await card(page, title).getByRole("button").first().focus();
    await page.keyboard.press("Enter");
  };
  await open("Calculator");
  await sees(page, "Type a number");
  await page.keyboard.type("0.1+0.2\n");
  await sees(page, "0.1+0.2 = 0.3");
  await press(page, "Lobby");

  await open("Evil hangman");
  await sees(page, "Who is playing?");
  await page.keyboard.type("Eve\n");
  await sees(page, "Guess a letter");
  await page.keyboard.type("q\n");
  await sees(page, /(No|Yes): +q/);
  await press(page, "Lobby");

  await open("Rock-paper-scissors");
  await sees(page, "Round 1");
  await page.keyboard.type("1");
  await sees(page, "Round 2");
  await page.keyboard.type("2");
  await sees(page, "Round 3");
  await press(page, "Lobby");

  await open("Battleship");
  await sees(page, "Place the Carrier");
  for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "Enter"])
    await page.keyboard.press(key);
  await sees(page, "Carrier placed at b2");
});

test("on a phone the page fits, and a tap aims before it fires", async () => {
  const page = await arcade.visit(arcade.url, PHONE);
  await startGame(page, "Fay", "Battleship");
  await press(page, "Random");
  await press(page, "Ready");
  await sees(page, "Enemy waters");
  const box = await square(page, "j10").boundingBox();
  assert.ok(box.width >= 28 && box.x + box.width <= 360 && box.y + box.height <= 640);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await square(page, "c3").tap();
  await square(page, "d4").tap();
  await sees(page, "Fire d4");
  await square(page, "d4").tap();
  await sees(page, "You fired at d4");
  await sees(page, "Shot 2");
});

test("a closed tab's match is offered again, and Back leads to the lobby", async () => {
  const [first, second] = [await arcade.visit(), await arcade.visit()];
  await startGame(first, "Uma", "rpsXtreme", { Opponent: "human", Turns: "7" });
  await startGame(second, "Vic", "rpsXtreme", { Opponent: "human", Turns: "7" });
  await sees(first, "Your throw.");
  await first.evaluate(() => sessionStorage.clear());
  await first.goto(arcade.url);
  await press(first, "Return");
  await sees(first, "Your throw.");
  await first.goBack();
  await press(first, "Leave");
  await sees(first, "Leaderboard");
  await sees(second, "called off");
});

test("a second tab takes a match over, and the first says so", async () => {
  const first = await arcade.visit();
  await startGame(first, "Wen", "rpsXtreme", { Turns: "9" });
  await press(first, "Rock");
  await sees(first, "Turn 2");
  const second = await arcade.visit(arcade.url, { beside: first });
  await press(second.getByRole("listitem", { name: /^rpsXtreme/ }), "Continue");
  await sees(second, "Turn 2");
  await sees(first, "opened elsewhere");
});

test("two browsers play on after the server is killed in mid-turn", async () => {
  const host = await arcade.visit();
  await startGame(host, "Xia", "rpsXtreme", { Opponent: "friend", Turns: "1" });
  const guest = await arcade.visit(await linkOn(host));
  await signIn(guest, "Yul");
  await sees(guest, "Your throw.");
  await press(host, "Paper");
  await sees(host, "Waiting for Yul.");
  await arcade.crash();
  await press(guest, "Rock");
  await Promise.all([sees(host, "You won."), sees(guest, "Xia won.")]);
});
