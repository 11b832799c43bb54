// A server on a scratch folder, and browsers and terminals that play on it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach } from "node:test";

import { chromium } from "playwright-core";

const BINARY = process.env.ARCADE_BIN ?? "target/debug/arcade";
const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** For all the tests of one file. */
export async function openArcade(...flags) {
  const root = mkdtempSync(join(tmpdir(), "arcade-"));
  const children = [];
  const run = (folder, ...args) => {
    const env = { ...process.env, ARCADE_HOME: join(root, folder) };
    const child = spawn(BINARY, args, { env, stdio: ["pipe", "pipe", "inherit"] });
    children.push(child);
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    return {
      child,
      send: (line) => child.stdin.write(`${line}\n`),
      read: async () => (await lines.next()).value,
    };
  };
  let server = run("server", "serve", "--bind", "127.0.0.1:0", ...flags);
  const [url] = (await server.read()).match(/http\S+/);
  const [ownerLink] = (await run("server", "owner-link").read()).match(/http\S+/);
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
  });
  const errors = [];
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.deepEqual(errors.splice(0), []);
  });
  after(async () => {
    await browser.close();
    const running = children.filter((child) => child.exitCode === null && child.kill());
    await Promise.all(running.map((child) => once(child, "exit")));
    rmSync(root, { recursive: true });
  });

  return {
    url,
    ownerLink,
    run,
    /** Kills the server outright, and starts it again on the same port. */
    async crash() {
      server.child.kill("SIGKILL");
      await once(server.child, "exit");
      server = run("server", "serve", "--bind", new URL(url).host, ...flags);
      await server.read();
    },
    async visit(address = url, options = {}) {
      const viewport = { width: 1280, height: 720 };
      const context =
        options.beside?.context() ?? (await browser.newContext({ viewport, ...options }));
      const page = await context.newPage();
      page.setDefaultTimeout(20_000);
      page.on("pageerror", (error) => errors.push(error));
      if (options.prepare) await page.addInitScript(options.prepare);
      await page.goto(address);
      return page;
    },
    /** Another way to the server, which can fall silent as a dead network does. */
    async cable(test) {
      const ends = [];
      const cable = { isCut: false };
      const relay = createServer((near) => {
        const far = connect(new URL(url).port, "127.0.0.1");
        let isDead = cable.isCut;
        for (const [from, to] of [
          [near, far],
          [far, near],
        ]) {
          from.on("data", (bytes) => (isDead ||= cable.isCut) || to.write(bytes));
          from.on("close", () => isDead || cable.isCut || to.destroy());
          from.on("error", () => {});
        }
        ends.push(near, far);
      });
      await once(relay.listen(0, "127.0.0.1"), "listening");
      test.after(() => [relay.close(), ...ends.map((end) => end.destroy())]);
      cable.url = `http://127.0.0.1:${relay.address().port}`;
      cable.mend = () => {
        cable.isCut = false;
        for (const end of ends.splice(0)) end.destroy();
      };
      return cable;
    },
    /** Two friends in a match of rpsXtreme. The guest may come by another address. */
    async friends(names, fields = {}, guestUrl = url) {
      const host = await this.visit();
      await startGame(host, names[0], "rpsXtreme", { Opponent: "friend", ...fields });
      const guest = await this.visit((await linkOn(host)).replace(url, guestUrl));
      await signIn(guest, names[1]);
      await Promise.all([host, guest].map((page) => sees(page, "Your throw.")));
      return [host, guest];
    },
  };
}

export const buttonOf = (within, name) => within.getByRole("button", { name, exact: true });

/** On a page, only the top dialog's buttons can be pressed, if there is one. */
export function press(within, name) {
  const top = "dialog[open]:last-of-type, body:not(:has(dialog))";
  return buttonOf("goto" in within ? within.locator(top) : within, name).click();
}

export const sees = (page, text) =>
  page
    .locator("#view, #alerts, dialog")
    .getByText(text)
    .filter({ visible: true })
    .first()
    .waitFor();

export const card = (page, title) => page.getByRole("article", { name: title });

export const linkOn = (page) => page.getByLabel("The link", { exact: true }).inputValue();

export async function signIn(page, name) {
  await page.getByLabel("Your name").fill(name);
  await press(page, "Go on");
}

/** `fields` maps a label's start to its value. */
async function submit(page, verb, name, fields) {
  for (const [label, value] of Object.entries(fields)) {
    const input = page
      .locator(".field", { hasText: new RegExp(`^${label}`) })
      .locator("input, select");
    if (typeof value === "boolean") await input.setChecked(value);
    else if (await input.evaluate((element) => element.tagName === "SELECT"))
      await input.selectOption(value);
    else await input.fill(value);
  }
  await press(page, verb);
  if (name) await signIn(page, name);
}

export async function startGame(page, name, title, fields = {}) {
  const last = card(page, title).getByRole("button").last();
  if ((await last.textContent()) === "Scores") {
    await press(card(page, title), "Play");
    return name && signIn(page, name);
  }
  await last.click();
  await submit(page, "Start", name, fields);
}

export async function openTournament(page, name, title, fields) {
  await press(page, "Open a tournament");
  await press(page, title);
  await submit(page, "Open it", name, fields);
}

export const square = (page, name, board = 0) =>
  page.locator(".board").nth(board).locator(`[data-square=${name}]`);

/** With $ARCADE_SHOTS set to a folder, saves a picture there. */
export const shoot = (page, name) =>
  process.env.ARCADE_SHOTS && page.screenshot({ path: `${process.env.ARCADE_SHOTS}/${name}.png` });

export async function until(holds) {
  for (let tries = 0; !(await holds()); tries++) {
    assert.ok(tries < 400, `it never holds: ${holds}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}
