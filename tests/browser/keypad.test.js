// The keypad and the real calculator, against a model of a desk calculator.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Composer } from "../../arcade/server/page/play/keypad.js";
import { openArcade, press, card, sees, buttonOf } from "./arcade.js";

const arcade = await openArcade();

const OPERATIONS = {
  "+": (a, b) => a + b,
  "−": (a, b) => a - b,
  "×": (a, b) => a * b,
  "÷": (a, b) => a / b,
};
const FUNCTIONS = { "√": Math.sqrt, "x²": (x) => x * x, "|x|": Math.abs };

/** It has a total, an operation that waits, and a number that is being typed or has been worked on. */
class Desk {
  total = 0;
  operation = null;
  digits = null;
  operand = null;

  get hasFailed() {
    return !Number.isFinite(this.total);
  }

  press(key) {
    if (key === "C") Object.assign(this, new Desk());
    else if (this.hasFailed) return;
    else if (/^[\d.]$/.test(key)) this.#type(key);
    else if (key === "±") this.#negate();
    else if (key in FUNCTIONS) this.#apply(FUNCTIONS[key]);
    else if (key === "=") this.#settle(null);
    else if (this.#entered === null) this.operation = key;
    else this.#settle(key);
  }

  get #entered() {
    return this.digits === null ? this.operand : Number(this.digits);
  }

  #type(key) {
    this.digits ??= "0";
    if (key !== "." || !this.digits.includes(".")) this.digits += key;
  }

  #negate() {
    if (this.digits !== null) this.digits = `-${this.digits}`.replace("--", "");
    else if (this.operand !== null) this.operand *= -1;
    else if (this.operation || this.total === 0) this.digits = "-0";
    else this.total *= -1;
  }

  #apply(work) {
    this[this.operation ? "operand" : "total"] = work(this.#entered ?? this.total);
    this.digits = null;
  }

  #settle(next) {
    const number = this.#entered ?? this.total;
    this.total = this.operation ? OPERATIONS[this.operation](this.total, number) : number;
    Object.assign(this, { operation: next, digits: null, operand: null });
  }
}

/** The server's calculator, with the page's own code between it and the keys. */
async function calculator(t) {
  const page = await arcade.visit();
  await page.evaluate(async () => {
    const socket = new WebSocket(`ws://${location.host}/ws`);
    let answer;
    socket.onmessage = ({ data }) => JSON.parse(data).type === "frame" && answer(JSON.parse(data));
    await new Promise((resolve) => (socket.onopen = resolve));
    globalThis.ask = (request) =>
      new Promise((resolve) => ((answer = resolve), socket.send(JSON.stringify(request))));
  });
  const ask = (request) => page.evaluate((request) => globalThis.ask(request), request);
  const wish = { kind: "play", game: "calc" };
  let frame = await ask({ type: "enter", ticket: t.name.slice(0, 60), wish });
  const composer = new Composer();
  return async (keys) => {
    for (const label of keys) {
      const { keypad } = frame.scene.screen.widgets.find((widget) => widget.keypad);
      const key = keypad.rows.flat().find((key) => key.label === label);
      const line = composer.press(key, keypad);
      if (line) frame = await ask({ type: "line", line });
      if (line && frame.update.error) composer.refuse();
    }
    return composer.isLocked ? NaN : Number(frame.update.view.value);
  };
}

test("random keys give what a desk calculator gives", async (t) => {
  const calculate = await calculator(t);
  const keys = [..."00123456789..±±±=", ..."+−×÷+−×÷", ...Object.keys(FUNCTIONS)];
  let state = 1;
  const pick = () => keys[(state = (state * 48271) % 2147483647) % keys.length];
  for (let run = 0; run < 400; run++) {
    const pressed = ["C", ...Array.from({ length: 9 }, pick), "="];
    const desk = new Desk();
    pressed.forEach((key) => desk.press(key));
    const shown = await calculate(pressed);
    const agrees = desk.hasFailed
      ? Number.isNaN(shown)
      : Math.abs(shown - desk.total) <= 1e-9 * Math.max(1, Math.abs(desk.total));
    assert.ok(agrees, `${pressed.join(" ")} gave ${shown}, and not ${desk.total}`);
  }
});

test("signs, powers, percentages and corrections", async (t) => {
  const calculate = await calculator(t);
  for (const [keys, value] of [
    ["5 + 3 ± 2 =", -27],
    ["± 5 + 2 =", -3],
    ["7 = 2 ± xʸ 2 =", 4],
    ["2 xʸ 2 ± =", 0.25],
    ["2 0 0 + 1 0 % =", 220],
    ["2 0 0 + 1 0 % ± =", 180],
    ["5 0 % % + 1 =", 1.5],
    ["5 0 % 3 =", 3],
    ["8 = % =", 0.08],
    ["8 ÷ 0 + 2 =", NaN],
    ["8 ÷ 0 + ⌫ 2 =", 4],
  ])
    assert.equal(await calculate(["C", ...keys.split(" ")]), value, keys);
});

test("on the page a refused step stops the sum, however fast the keys come", async () => {
  const page = await arcade.visit();
  await press(card(page, "Calculator"), "Play");
  await press(page, "8");
  await page.evaluate(() => {
    const keys = () => [...document.querySelectorAll(".keypad button")];
    for (const label of "÷0+2=")
      keys()
        .find((key) => key.firstChild.textContent === label)
        .click();
  });
  await sees(page, /divi.* zero/i);
  await sees(page, "Value 8");
  assert.equal(await page.getByLabel("Type a sum").inputValue(), "/ 0");
  assert.ok(await buttonOf(page, "equals").isDisabled());
  for (const key of ["clear", "negate", "5", "add", "2", "equals"]) await press(page, key);
  await sees(page, "Value -3");
});
