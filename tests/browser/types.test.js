import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";

import ts from "typescript";

import { openArcade } from "./arcade.js";

const arcade = await openArcade();

/** Runs in the page. It tries each game and each query, and gives all that the server has sent. */
async function converse(games) {
  const socket = new WebSocket(`ws://${location.host}/ws`);
  const heard = [];
  let wake = () => {};
  socket.onmessage = ({ data }) => wake(heard.push(JSON.parse(data)));
  const until = async (isWanted, from) => {
    while (!heard.slice(from).some(isWanted)) await new Promise((woken) => (wake = woken));
    return heard.slice(from).find(isWanted);
  };
  const ask = (request, isWanted = ({ type }) => type === request.type) => {
    socket.send(JSON.stringify(request));
    return until((message) => isWanted(message) || message.type === "refused", heard.length);
  };
  const enter = (wish) =>
    ask({ type: "enter", ticket: crypto.randomUUID(), wish }, ({ type }) => type === "frame");
  const play = (line) => ask({ type: "line", line }, ({ update }) => update?.reply);

  await until(({ type }) => type === "greeting", 0);
  await ask({ type: "hello", name: "Ada" }, ({ type }) => type === "welcome");
  socket.send(JSON.stringify({ type: "sheets" }));
  for (const { id } of games) {
    await enter({ kind: "play", game: id, flags: [] });
    for (const line of ["rock", "e", "random", "6*7", `!save ${id}`, "!resign", "!replay", "last"])
      await play(line);
  }
  await enter({ kind: "play", game: "hangman", flags: [], daily: true });
  for (const line of ["e", "!resign"]) await play(line);
  await enter({ kind: "play", game: "xtreme", flags: [], vs: "human" });
  await ask({ type: "lobby" });
  await enter({ kind: "play", game: "xtreme", flags: [], tournament: "knockout", bots: 3 });
  await play("!start");
  for (const type of ["saves", "rooms", "today", "tournaments", "finished"]) await ask({ type });
  await ask({ type: "about", id: heard.findLast(({ sheet }) => sheet).sheet.id });
  await ask({ type: "profile", name: "Ada" });
  await ask({ type: "scores", game: "2048" });
  return heard;
}

/** What TypeScript has against each value as one of its type, missing and unknown fields included. */
function complaints(valuesByType) {
  const types = JSON.stringify(resolve("arcade/server/page/types.js"));
  const declare = (type) => (value) =>
    `{ const value: import(${types}).${type} = ${JSON.stringify(value)}; }`;
  const lines = Object.entries(valuesByType).flatMap(([type, values]) => values.map(declare(type)));
  const folder = mkdtempSync(join(tmpdir(), "types-"));
  const file = join(folder, "sent.ts");
  writeFileSync(file, lines.join("\n"));
  const options = { allowJs: true, strict: true, noEmit: true, types: [], lib: ["lib.es5.d.ts"] };
  const found = ts.getPreEmitDiagnostics(ts.createProgram([file], options));
  rmSync(folder, { recursive: true });
  return [...new Set(found.map((it) => ts.flattenDiagnosticMessageText(it.messageText, " ")))];
}

test("types.js has exactly the fields that the server sends", async () => {
  const get = async (path) => (await fetch(arcade.url + path)).json();
  const games = await get("/api/games");
  const page = await arcade.visit();
  const messages = await page.evaluate(converse, games);
  assert.ok(messages.length > 60);
  const sent = { Response: messages, Game: games, Standing: await get("/api/ratings") };
  assert.deepEqual(complaints(sent), []);
  assert.equal(complaints({ Response: [{ type: "pulse", beat: 1 }] }).length, 1);
});
