// A match between Firefox and WebKit, through a reload and a restart of the server. It is run by
// hand, as docs/architecture.md describes, since it needs both browsers and their drivers.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { misfits } from "./misfits.js";

const BINARY = process.env.ARCADE_BIN ?? "target/debug/arcade";

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Tries for 20 s, and gives the first answer that isn't empty. */
async function eventually(what, attempt) {
  let failure;
  for (let tries = 0; tries < 200; tries++) {
    const answer = await attempt().catch((error) => void (failure = error));
    if (answer) return answer;
    await sleep(100);
  }
  assert.fail(`${what} never came. ${failure ?? ""}`);
}

/** Starts a WebDriver, and a browser through it. */
async function openBrowser(t, name, driver, capabilities) {
  const port = await freePort();
  const child = spawn(driver, ["--host=127.0.0.1", `--port=${port}`], { stdio: "ignore" });
  let base = `http://127.0.0.1:${port}`;
  const call = async (method, path, body) => {
    const headers = { "content-type": "application/json" };
    const answer = await fetch(base + path, {
      method,
      headers,
      body: body && JSON.stringify(body),
    });
    const { value } = await answer.json();
    if (!answer.ok) throw new Error(`${name}: ${value.error}. ${value.message}`);
    return value ?? true;
  };
  t.after(() => call("DELETE", "").finally(() => child.kill()));
  await eventually(driver, () => call("GET", "/status"));
  const session = await call("POST", "/session", { capabilities: { alwaysMatch: capabilities } });
  base += `/session/${session.sessionId}`;
  await call("POST", "/window/rect", { width: 500, height: 800 });

  const run = (script, ...args) => call("POST", "/execute/sync", { script, args });
  const act = (value, verb, body) =>
    eventually(`${name}'s ${value}`, async () => {
      const found = await call("POST", "/element", { using: "xpath", value });
      return call("POST", `/element/${Object.values(found)[0]}/${verb}`, body);
    });
  return {
    run,
    open: (url) => call("POST", "/url", { url }),
    reload: () => call("POST", "/refresh", {}),
    back: () => run("history.back()"),
    // The page drops the second half of a double click.
    click: (path) => sleep(600).then(() => act(path, "click", {})),
    press(label) {
      return this.click(
        `(//button[normalize-space()="${label}" or @aria-label="${label}"])[last()]`,
      );
    },
    type: (path, text) => act(path, "value", { text }),
    sees: (text) =>
      eventually(`${name}'s "${text}"`, () =>
        run("return document.body.textContent.includes(arguments[0])", text),
      ),
    async inspect(screen) {
      await sleep(500);
      const folder = process.env.ARCADE_SHOTS;
      const picture = folder && Buffer.from(await call("GET", "/screenshot"), "base64");
      if (picture) writeFileSync(join(folder, `${screen}-${name}.png`), picture);
      assert.deepEqual(await run(`return (${misfits})()`), [], `${screen} in ${name}`);
    },
  };
}

test("Firefox and WebKit play each other", async (t) => {
  const [home, port] = [mkdtempSync(join(tmpdir(), "arcade-")), await freePort()];
  const url = `http://127.0.0.1:${port}`;
  const serve = () => spawn(BINARY, ["serve", "--bind", `127.0.0.1:${port}`, "--data-dir", home]);
  let server = serve();
  const stop = () => server.kill("SIGKILL") && once(server, "exit");
  t.after(async () => {
    await stop();
    rmSync(home, { recursive: true });
  });
  const firefox = await openBrowser(t, "firefox", "geckodriver", {
    "moz:firefoxOptions": { args: ["-headless"] },
  });
  const webkit = await openBrowser(t, "webkit", "WebKitWebDriver", {});
  const both = [firefox, webkit];
  const signIn = async (browser, name) => {
    await browser.type("//input[@name='name']", name);
    await browser.press("Go on");
  };

  await firefox.open(url);
  await firefox.click("//article[@aria-label='Four in a row']//button[last()]");
  await firefox.click("//option[@value='friend']");
  await firefox.inspect("options");
  await firefox.press("Start");
  await signIn(firefox, "Fay");
  await firefox.sees("Waiting for your friend.");
  await webkit.open(await firefox.run("return document.querySelector('.copyable input').value"));
  await webkit.sees("Fay invites you");
  await signIn(webkit, "Wes");

  const drop = async (browser, column) => {
    await browser.sees("Pick a column");
    await browser.click(`//*[@data-square="${column}2"]`);
    await browser.sees("Waiting for");
  };
  await drop(firefox, "a");
  await drop(webkit, "g");
  // Only the cookie is left of each sign-in, as after a week in Safari.
  for (const browser of both) {
    await browser.run("localStorage.clear(); sessionStorage.clear()");
    await browser.reload();
  }
  await drop(firefox, "b");
  await drop(webkit, "g");
  await stop();
  for (const browser of both) await browser.sees("The connection is lost");
  await sleep(15_000);
  server = serve();
  await drop(firefox, "c");
  await drop(webkit, "g");
  for (const browser of both) await browser.inspect("match");
  await firefox.click("//*[@data-square='d2']");
  await webkit.sees("Fay won");

  for (const browser of both) {
    await browser.back();
    await browser.sees("Daily challenge");
    await browser.inspect("lobby");
    for (const title of ["Hearts", "Battleship", "Calculator", "Evil hangman", "Falling blocks"]) {
      await browser.click(`//article[@aria-label="${title}"]//button[1]`);
      await eventually(title, () => browser.run("return !!document.querySelector('.play')"));
      await browser.inspect(title);
      await browser.press("Lobby");
    }
  }
});
