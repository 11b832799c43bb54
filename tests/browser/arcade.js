// A server on a scratch folder, and browsers and terminals that play on it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

const BINARY = process.env.ARCADE_BIN ?? "target/debug/arcade";
const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export async function openArcade() {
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
  let server = run("server", "serve", "--bind", "127.0.0.1:0");
  const [url] = (await server.read()).match(/http\S+/);
  const [ownerLink] = (await server.read()).match(/http\S+/);
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
  });
  const errors = [];

  return {
    url,
    ownerLink,
    errors,
    run,
    /** Kills the server outright, and starts it again on the same port. */
    async crash() {
      server.child.kill("SIGKILL");
      await once(server.child, "exit");
      server = run("server", "serve", "--bind", new URL(url).host);
      await server.read();
    },
    async visit(address = url, options = {}) {
      const viewport = { width: 1280, height: 800 };
      const context =
        options.beside?.context() ?? (await browser.newContext({ viewport, ...options }));
      const page = await context.newPage();
      page.setDefaultTimeout(20_000);
      page.on("pageerror", (error) => errors.push(error));
      await page.goto(address);
      return page;
    },
    async close() {
      await browser.close();
      const running = children.filter((child) => child.exitCode === null && child.kill());
      await Promise.all(running.map((child) => once(child, "exit")));
      rmSync(root, { recursive: true });
    },
  };
}

export const press = (within, name) => within.getByRole("button", { name, exact: true }).click();

export const sees = (page, text) => page.locator("#view, dialog").getByText(text).first().waitFor();

export async function signIn(page, name) {
  await page.getByLabel("Your name").fill(name);
  await press(page, "Go on");
}

/** Starts a game through its form. `fields` maps a label's start to its value. */
export async function startGame(page, name, title, fields = {}) {
  await page.getByRole("article", { name: title }).getByRole("button").last().click();
  for (const [label, value] of Object.entries(fields)) {
    const input = page
      .locator(".field", { hasText: new RegExp(`^${label}`) })
      .locator("input, select");
    if (await input.evaluate((element) => element.tagName === "SELECT"))
      await input.selectOption(value);
    else await input.fill(value);
  }
  await press(page, "Start");
  if (name) await signIn(page, name);
}

export const square = (page, name, board = 0) =>
  page.locator(".board").nth(board).locator(`[data-square=${name}]`);
