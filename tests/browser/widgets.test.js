import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, openArcade, press, sees, shoot, square, startGame, until } from "./arcade.js";

const arcade = await openArcade();

/** Puts a finger down on each point in turn, and lifts it after `holding`. */
async function touch(page, points, holding = async () => {}) {
  const session = await page.context().newCDPSession(page);
  for (const [index, point] of points.entries()) {
    const type = index === 0 ? "touchStart" : "touchMove";
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: [point] });
  }
  await holding();
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test("a piece and its target are one move, and another piece can be picked instead", async () => {
  const page = await arcade.visit(arcade.url, PHONE);
  await startGame(page, "Ada", "Draughts", { Opponent: "easy" });
  await square(page, "a6").tap();
  assert.equal(await page.locator(".square.target").count(), 1);
  await square(page, "c6").tap();
  assert.equal(await page.locator(".square.target").count(), 2);
  await square(page, "d5").tap();
  await page.locator(".history").getByText("You moved c6-d5.").waitFor({ state: "attached" });
});

test("the second seat has its pieces at the bottom", async () => {
  const page = await arcade.visit(arcade.url, PHONE);
  await startGame(page, "Ed", "Draughts", { Opponent: "easy", "Move second": true });
  await square(page, "b3").tap();
  const [piece, target] = [await middleOf(square(page, "b3")), await middleOf(square(page, "a4"))];
  assert.ok(target.y < piece.y && target.x > piece.x);
  await square(page, "a4").tap();
  await page.locator(".history").getByText("You moved b3-a4.").waitFor({ state: "attached" });
});

test("the computer can start, and one tap drops a disc", async () => {
  const page = await arcade.visit(arcade.url, PHONE);
  await startGame(page, "Bo", "Four in a row", { "Move second": true });
  await sees(page, "Computer dropped a disc");
  await square(page, "a4").tap();
  await sees(page, "You dropped a disc into a.");
});

test("a whole hand of cards is in sight, and a tap plays one", async () => {
  const page = await arcade.visit(arcade.url, PHONE);
  await startGame(page, "Cy", "German whist", { Opponent: "easy" });
  await sees(page, "Lead.");
  assert.equal(await page.locator(".playing-card.down").count(), 13);
  const isWhole = (screen) => screen.scrollHeight <= screen.clientHeight + 1;
  assert.ok(await page.locator(".screen").evaluate(isWhole));
  await page.locator("button.playing-card").last().tap();
  await sees(page, "Last trick");
  await page.getByRole("group", { name: "Last trick" }).getByRole("img").nth(1).waitFor();
});

test("a long press and a right click flag a mine", async () => {
  const page = await arcade.visit(arcade.url, PHONE);
  await startGame(page, "Di", "Mines");
  await square(page, "e5").tap();
  await press(page, "Dig e5");
  await sees(page, "Dig a square, or flag it.");
  await shoot(page, "mines");
  const kindOf = (selector) => page.locator(`.sea .square${selector}`);
  const [hidden, flags] = [kindOf(".grey"), kindOf(".yellow.filled")];
  await touch(page, [await middleOf(hidden.first())], () => flags.first().waitFor());
  await hidden.last().click({ button: "right" });
  await flags.nth(1).waitFor();
});

test("a swipe and an arrow key slide the tiles", async () => {
  const page = await arcade.visit(arcade.url, PHONE);
  await startGame(page, "Flo", "2048");
  const board = () => page.locator(".square").allTextContents();
  const sum = async () => (await board()).reduce((all, tile) => all + (Number(tile) || 0), 0);
  const from = await middleOf(square(page, "b2"));
  const start = await sum();
  for (const way of [-1, 1])
    await touch(page, [from, { ...from, x: from.x + 30 * way }, { ...from, x: from.x + 70 * way }]);
  await until(async () => (await sum()) > start);
  const swiped = await sum();
  for (const key of ["ArrowUp", "ArrowDown"]) await page.keyboard.press(key);
  await until(async () => (await sum()) > swiped);
  await shoot(page, "2048");
});

for (const [name, title] of [
  ["Gus", "Snake"],
  ["Hal", "Blocks"],
])
  test(`${title} runs by itself, fits a phone, and pauses when the page is hidden`, async () => {
    const page = await arcade.visit(arcade.url, PHONE);
    await startGame(page, name, title);
    const board = () => page.locator(".screen").innerHTML();
    await page.getByRole("button", { name: "Pause" }).waitFor();
    await shoot(page, title);
    const before = await board();
    await until(async () => (await board()) !== before);
    const isWhole = (part) => part.scrollHeight <= part.clientHeight + 1;
    assert.ok(await page.locator(".screen").evaluate(isWhole));
    await page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    });
    await sees(page, "Paused");
    await shoot(page, `${title}-paused`);
  });
