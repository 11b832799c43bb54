// Input is never lost or misplayed.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  PHONE,
  buttonOf,
  card,
  openArcade,
  press,
  sees,
  signIn,
  square,
  startGame,
} from "./arcade.js";

const arcade = await openArcade();
const DOUBLE = { delay: 60 };

test("the keypad works as a desk calculator's does", async () => {
  const page = await arcade.visit();
  await press(card(page, "Calculator"), "Play");
  for (const [keys, value] of [
    ["1|2|add|3|equals", "15"],
    ["multiply|2|subtract|5|equals", "25"],
    ["1|1|add|multiply|3|equals", "33"],
    ["7|add|9|square root|equals", "10"],
    ["8|1|square root", "9"],
    ["5|multiply|3|negate|equals", "-15"],
    ["4|2|erase|.|5|equals", "4.5"],
    ["2|multiply|open bracket|3|add|4|close bracket|equals", "14"],
    ["9|add|clear", "0"],
  ]) {
    for (const key of keys.split("|")) await press(page, key);
    await page.locator(".banner").getByText(value, { exact: true }).waitFor();
  }
  await page.keyboard.type("12");
  await press(page, "add");
  await page.keyboard.type("(1+2)\n");
  await sees(page, "Value 15");
});

test("a click counts only for the position that it was made on", async () => {
  const [host, guest] = await arcade.friends(["Ada", "Bo"], { Turns: "9" });
  await press(guest, "Rock");
  await sees(guest, "Waiting for Ada.");
  await buttonOf(host, "Rock").dblclick(DOUBLE);
  await sees(host, "Turn 2");
  await press(guest, "Rock");
  await sees(guest, "Waiting for Ada.");

  await press(host, "Rock");
  await sees(host, "Turn 3");
  await press(host, "Rock");
  await sees(host, "Waiting for Bo.");
  await host.mouse.down();
  await press(guest, "Rock");
  await sees(host, "Turn 4");
  await host.mouse.up();
  await press(guest, "Rock");
  await sees(guest, "Waiting for Ada.");
});

test("a double tap starts one match, and makes no move in it", async () => {
  const page = await arcade.visit(arcade.url, PHONE);
  await press(page, "Sign in");
  await signIn(page, "Cy");
  const play = buttonOf(card(page, "rpsXtreme"), "Play");
  await play.evaluate((element) => [element.click(), element.click()]);
  await sees(page, "Turn 1");
  const { x, y } = await buttonOf(page, "Rock").boundingBox();
  for (let taps = 0; taps < 2; taps++) await page.touchscreen.tap(x + 20, y + 20);
  await sees(page, "Turn 2");
  await page.keyboard.type("!rating\n");
  await sees(page, "Your rating");
  await sees(page, "Turn 2");
  assert.equal(await page.locator(".toast").count(), 0);
});

test("a typed word is one guess, and nothing shifts as letters are played", async () => {
  const page = await arcade.visit(arcade.url, PHONE);
  await startGame(page, "Di", "Evil hangman", { Length: "5" });
  await sees(page, "Guess a letter");
  const boxes = () =>
    page
      .locator(".play button")
      .evaluateAll((all) => all.map((one) => JSON.stringify(one.getBoundingClientRect())));
  const before = await boxes();
  await page.keyboard.type("house\n");
  await sees(page, "1 of");
  assert.match(await page.locator(".news").last().innerText(), /^No: {2}house {3}_/);
  for (const letter of "QZE") await press(page, letter);
  await sees(page, /(Yes|No): +e /);
  assert.deepEqual(await boxes(), before);
});

test("undo and hint ask once, unless they cost nothing", async () => {
  const page = await arcade.visit();
  await startGame(page, "Eve", "Battleship");
  await press(page, "Random");
  await press(page, "Undo");
  await sees(page, "Took back a move.");
  await press(page, "Random");
  await press(page, "Ready");
  await sees(page, "Enemy waters");
  await square(page, "a1").click();
  await sees(page, "You fired at a1");
  for (const command of ["Undo", "Hint"]) {
    await press(page, command);
    await sees(page, "becomes practice");
    await press(page, "Cancel");
  }
  assert.equal(await page.locator(".tag").textContent(), "rated");
  await press(page, "Hint");
  await press(page, "Take the hint");
  await sees(page, "now practice");
  await press(page, "Undo");
  await sees(page, "Took back a move.");
});

test("a save is offered a name, and a match has one entry however often it is saved", async () => {
  const page = await arcade.visit();
  await startGame(page, "Fay", "rpsXtreme", { Turns: "9" });
  await press(page, "Rock");
  for (const [offered, name] of [
    [/^rpsXtreme \d/, "first"],
    [/^first$/, "second"],
  ]) {
    await press(page, "Save");
    assert.match(await page.getByLabel("Its name").inputValue(), offered);
    await page.getByLabel("Its name").fill("a/b");
    await press(page, "Save");
    await sees(page, "A save's name starts with");
    await page.getByLabel("Its name").fill(name);
    await press(page, "Save");
    await sees(page, `Saved as ${name}.`);
  }
  await press(page, "Lobby");
  await sees(page, "second");
  assert.equal(
    await page.getByRole("region", { name: "Your matches" }).getByRole("listitem").count(),
    1,
  );
  await page.getByRole("button", { name: /^More for/ }).click();
  await press(page.getByRole("listitem", { name: "first" }), "Continue");
  await sees(page, "Turn 2");
});

test("Back closes one thing at a time", async () => {
  const page = await arcade.visit();
  const dialog = page.locator("dialog");
  await press(card(page, "Battleship"), "Friends and options");
  await press(page, "Start");
  await sees(page, "Who is playing?");
  await page.goBack();
  await dialog.nth(1).waitFor({ state: "detached" });
  await page.goBack();
  await dialog.waitFor({ state: "detached" });
  await startGame(page, "Gus", "Battleship");
  await sees(page, "Place the");
  await press(page, "Menu");
  await press(page, "Rules");
  await sees(page, "Commands that you can type");
  await page.goBack();
  await dialog.waitFor({ state: "detached" });
  await sees(page, "Place the");
  await page.goBack();
  await card(page, "Battleship").waitFor();
});

test("a bad option is named beside its field", async () => {
  const page = await arcade.visit();
  await press(page, "Sign in");
  await signIn(page, "Hal");
  await sees(page, "Hal");
  for (const [title, fields, label, text] of [
    ["rpsXtreme", { Turns: "0" }, "Turns", /^Turns is 1 to 1,000/],
    ["rpsXtreme", { Turns: "many" }, "Turns", /^Turns takes a whole number/],
    ["rpsXtreme", { Opponent: "invite", Invite: "Nobody" }, "Invite", /Nobody here is called/],

    ["Battleship", { Size: "3x3" }, "Size", /^Size: .*doesn't fit/],
    ["Battleship", { Size: "huge" }, "Size", /Size/],
    ["Evil hangman", { Guesses: "99" }, "Guesses", /^Guesses/],
  ]) {
    await startGame(page, null, title, fields);
    const error = await page
      .locator(".field", { hasText: new RegExp(`^${label}`) })
      .locator(".error")
      .filter({ visible: true })
      .innerText();
    assert.match(error, text);
    assert.doesNotMatch(await page.locator("dialog").innerText(), /--/);
    await press(page, "Close");
  }
});
