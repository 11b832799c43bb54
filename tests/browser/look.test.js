// Every screen fits, and axe-core finds no serious fault in it. With $ARCADE_SHOTS set to a folder,
// each is also saved there as a picture.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import axe from "axe-core";

import {
  PHONE,
  card,
  linkOn,
  openArcade,
  openTournament,
  press,
  sees,
  signIn,
  square,
  startGame,
} from "./arcade.js";
import { misfits } from "./misfits.js";

const arcade = await openArcade();
const folder = process.env.ARCADE_SHOTS;
const SIZES = [
  [320, 568],
  [360, 640],
  [640, 360],
  [1280, 720],
];
const LOOKS = SIZES.map((size, index) => [...size, index % 2 ? "light" : "dark"]);

async function inspect(page, screen) {
  await page.evaluate(axe.source);
  for (const [index, [width, height, colorScheme]] of LOOKS.entries()) {
    const name = `${screen}-${width}-${colorScheme}`;
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme });
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    if (folder) await page.screenshot({ path: `${folder}/${name}.png` });
    faults.push(...(await page.evaluate(misfits)).map((misfit) => `${name}: ${misfit}`));
    // It is slow, so once in each theme has to do.
    if (index > 1) continue;
    const { violations } = await page.evaluate("axe.run({resultTypes: ['violations']})");
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    faults.push(...serious.map(({ id, nodes }) => `${name}: ${id} in ${nodes[0].html}`));
  }
  await page.setViewportSize(PHONE.viewport);
}

const FIFTEEN =
  "rock,gun,lightning,devil,dragon,water,air,paper,sponge,wolf,tree,human,snake,scissors,fire";
const faults = [];
const visit = (address) => arcade.visit(address, { ...PHONE, reducedMotion: "reduce" });
const look = (title, steps) =>
  test(title, async () => {
    await steps(await visit());
    assert.deepEqual(faults.splice(0), []);
  });

look("battleship", async (page) => {
  await press(card(page, "Battleship"), "Friends and options");
  await inspect(page, "options");
  await press(page, "Start");
  await inspect(page, "name");
  await signIn(page, "Ada");
  await square(page, "b2").tap();
  await press(page, "Place b2");
  await sees(page, "Carrier placed at b2");
  await square(page, "b2").tap();
  await square(page, "b2").tap();
  await sees(page, "overlap");
  await inspect(page, "placing");
  await press(page, "Random");
  await press(page, "Ready");
  await sees(page, "Enemy waters");
  for (const name of ["c3", "e5", "g7", "d8", "h3", "f2", "b6"]) {
    await page.keyboard.type(`${name}\n`);
    await sees(page, `You fired at ${name}`);
  }
  await page.keyboard.press("Escape");
  await square(page, "d4").tap();
  await inspect(page, "battle");
  await press(page, "Resign");
  await press(page, "Resign");
  await sees(page, "Computer won.");
  await inspect(page, "battle-end");
  await press(page, "Replay");
  await sees(page, "Replay, step");
  await inspect(page, "replay");
});

look("cards, a review, a player's page and the daily challenge", async (page) => {
  await startGame(page, "Wil", "German whist", { Opponent: "easy", "Move second": true });
  await page.locator("button.playing-card:not(.barred)").first().tap();
  await sees(page, "trumps, 24 in stock");
  await inspect(page, "whist");
  await press(page, "Resign");
  await press(page, "Resign");
  await press(page, "Replay");
  await press(page, "Review");
  await press(page, "Next");
  await press(page, "Next");
  await sees(page, "hint");
  await inspect(page, "review");
  await press(page, "Lobby");
  await press(page.getByRole("listitem", { name: "Today's Evil hangman" }), "Try it");
  // With a long word, a fourth miss would end it.
  for (const letter of "QZE") await press(page, letter);
  await press(page, "Resign");
  await press(page, "Resign");
  await sees(page, "Copy");
  await inspect(page, "daily");
  await press(page, "Close");
  await press(page, "Lobby");
  await press(page, "Your history");
  await sees(page, "Lost vs easy");
  await inspect(page, "profile");
});

look("the games without a board", async (page) => {
  await press(card(page, "Calculator"), "Play");
  for (const key of ["1", "2", "add", "3"]) await press(page, key);
  await inspect(page, "calc");
  await press(page, "Lobby");
  await startGame(page, "Bo", "Evil hangman", { Length: "9", Guesses: "8" });
  for (const letter of "QZXJEA") await press(page, letter);
  await sees(page, /: +a /);
  await inspect(page, "hangman");
  await press(page, "Resign");
  await press(page, "Resign");
  await sees(page, "You lost.");
  await inspect(page, "hangman-end");
  await press(page, "Lobby");
  await startGame(page, null, "Rock-paper-scissors", {
    Options: "rock,spock,paper,lizard,scissors",
  });
  for (const choice of ["Rock", "Spock", "Lizard"]) {
    await press(page, choice);
    await page.locator(".pending").waitFor({ state: "detached" });
  }
  await inspect(page, "rps");
  await press(page, "Menu");
  await inspect(page, "menu");
});

look("boards, tables and the games for a break", async (page) => {
  let name = "Christopher Johnston";
  for (const [title, shown, fields] of [
    ["Four in a row", "Pick a column"],
    ["Draughts", "Black to move"],
    ["Hearts", "Pass"],
    ["Liar's dice", "dice", { Seats: "6" }],
    ["2048", "Score"],
    ["Mines", "Dig any square"],
    ["Snake", "Paused"],
    ["Blocks", "Paused"],
    ["Rock-paper-scissors", "Lightning", { Options: FIFTEEN }],
  ]) {
    await startGame(page, name, title, fields);
    name = null;
    if (shown === "Paused") await press(page, "Pause");
    await sees(page, shown);
    await inspect(page, title);
    await press(page, "Lobby");
  }
});

look("a room, and the lobby", async (page) => {
  await startGame(page, "Cy", "rpsXtreme", { Opponent: "friend", Turns: "1" });
  const guest = await visit(await linkOn(page));
  await inspect(page, "invitation");
  await signIn(guest, "Maximiliane von Hohenberg");
  await press(page, "Rock");
  await press(guest, "Paper");
  await press(guest, "Offer a rematch");
  await sees(page, "offers a rematch");
  await inspect(page, "rematch");
  await press(guest, "Lobby");
  await startGame(guest, null, "Battleship", { Opponent: "human" });
  await press(page, "Lobby");
  await startGame(page, null, "rpsXtreme");
  await press(page, "Rock");
  await sees(page, "Turn 2");
  await press(page, "Lobby");
  await sees(page, "Waiting for an opponent");
  await inspect(page, "lobby");
});

look("tournaments, on a projector too", async (page) => {
  for (const [name, format] of [
    ["Di", "round-robin"],
    [null, "knockout"],
  ]) {
    await openTournament(page, name, "rpsXtreme", {
      Format: format,
      Bots: "32",
      "Organise only": true,
      Turns: "1",
    });
    const projector = await arcade.visit(`${await linkOn(page)}?watch`, {
      viewport: { width: 1920, height: 1080 },
    });
    const project = async (screen) => {
      if (folder) await projector.screenshot({ path: `${folder}/${screen}-projector.png` });
      assert.deepEqual(
        await projector.evaluate(() => [
          document.documentElement.scrollWidth,
          document.documentElement.scrollHeight,
        ]),
        [1920, 1080],
      );
    };
    await sees(projector, "Bot 32");
    await project("roster");
    if (name) await inspect(page, "roster");
    await press(page, "Start the tournament");
    await sees(projector, ", finished");
    await sees(page, ", finished");
    await project(format);
    await inspect(page, format);
    await press(page, "Lobby");
  }
});

look("namesakes can be told apart in a bracket, on a projector too", async (page) => {
  const fields = { Format: "knockout", Bots: "14", Turns: "1" };
  await openTournament(page, "Christopher Johnson", "rpsXtreme", fields);
  const link = await linkOn(page);
  const guest = await visit(link);
  await signIn(guest, "Christopher Johnstone");
  await sees(page, "Johnstone");
  await press(page, "Start the tournament");
  const projector = await visit(`${link}?watch`);
  await sees(projector, "Bracket");
  await inspect(projector, "namesakes");
  await projector.setViewportSize({ width: 1280, height: 720 });
  const surnames = projector.locator(".name span", { hasText: "Johns" });
  const cut = await surnames.evaluateAll((all) => all.map((it) => it.scrollWidth > it.clientWidth));
  assert.deepEqual(cut, [false, false]);
});

test("the page uses nothing that Safari 15.4 lacks, and can be put on a home screen", async () => {
  const newer =
    /\dcq[whib]|@container|:has\(|color-mix|oklch|@media \(width|toSorted|\(\?<[=!]|groupBy/;
  for (const file of readdirSync("arcade/server/page", { recursive: true }).filter((name) =>
    /\.(css|js)$/.test(name),
  )) {
    assert.doesNotMatch(readFileSync(`arcade/server/page/${file}`, "utf8"), newer, file);
  }
  const { icons, display } = await (await fetch(`${arcade.url}/page/manifest.json`)).json();
  assert.equal(display, "standalone");
  for (const { src, type } of icons)
    assert.equal((await fetch(arcade.url + src)).headers.get("content-type"), type);
});
