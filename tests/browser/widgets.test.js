import assert from "node:assert/strict";
import { test } from "node:test";

import {
  PHONE,
  card,
  openArcade,
  openExample,
  press,
  sees,
  signIn,
  square,
  startGame,
} from "./arcade.js";

const [arcade, toy] = [await openArcade(), await openExample("widgets")];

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
  await sees(page, "You moved c6-d5.");
});

test("the second seat has its pieces at the bottom", async () => {
  const page = await arcade.visit(arcade.url, PHONE);
  await startGame(page, "Ed", "Draughts", { Opponent: "easy", Second: true });
  await square(page, "b3").tap();
  const [piece, target] = [await middleOf(square(page, "b3")), await middleOf(square(page, "a4"))];
  assert.ok(target.y < piece.y && target.x > piece.x);
  await square(page, "a4").tap();
  await page.locator(".history").getByText("You moved b3-a4.").waitFor({ state: "attached" });
});

test("the computer can start, and one tap drops a disc", async () => {
  const page = await arcade.visit(arcade.url, PHONE);
  await startGame(page, "Bo", "Four in a row", { Second: true });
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

test("a long press flags, and a swipe and an arrow key slide", async () => {
  const page = await toy.visit(toy.url, PHONE);
  await press(card(page, "Toy"), "Play");
  await signIn(page, "Di");
  await sees(page, "512");
  const from = await middleOf(square(page, "c3"));
  await touch(page, [from], () => sees(page, "Flagged c3."));
  await touch(page, [from, { ...from, x: from.x + 30 }, { ...from, x: from.x + 70 }]);
  await sees(page, "Slid to b1.");
  await page.keyboard.press("ArrowDown");
  await sees(page, "2048");
  await square(page, "d4").click({ button: "right" });
  await sees(page, "Flagged d4.");
  assert.equal(await page.locator(".sea .square.good").count(), 0);
});
