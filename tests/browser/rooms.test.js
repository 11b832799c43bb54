// Two people, and what goes wrong between them.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  PHONE,
  buttonOf,
  linkOn,
  openArcade,
  openTournament,
  press,
  sees,
  signIn,
  startGame,
} from "./arcade.js";

const arcade = await openArcade("--claim-after", "2");

async function strangers(names, guestUrl) {
  const pages = [await arcade.visit(), await arcade.visit(guestUrl)];
  for (const [seat, page] of pages.entries()) {
    await startGame(page, names[seat], "rpsXtreme", { Opponent: "human" });
    await sees(page, seat ? "Your throw." : "Waiting for an opponent.");
  }
  return pages;
}

async function playATurn(pages) {
  for (const page of pages) await press(page, "Rock");
  await sees(pages[0], "Turn 2");
}

test("a dead line shows at both ends, the win can be claimed, and the loser is told", async (t) => {
  const cable = await arcade.cable(t);
  const [host, guest] = await strangers(["Ada", "Bo"], cable.url);
  await playATurn([host, guest]);
  cable.isCut = true;
  await Promise.all([sees(guest, "The connection is lost"), sees(host, /Claim the win in 0:0\d/)]);
  await press(host, "Claim the win");
  await sees(host, "You won.");
  cable.mend();
  await sees(guest, "While you were away, you lost at rpsXtreme against Ada.");
});

test("Leave works without a connection, and counts once there is one", async (t) => {
  const cable = await arcade.cable(t);
  const [host, guest] = await strangers(["Cy", "Di"], cable.url);
  await playATurn([host, guest]);
  cable.isCut = true;
  await press(guest, "Lobby");
  await press(guest, "Leave");
  await sees(guest, "Games");
  cable.mend();
  await sees(host, "You won.");
  assert.equal(await guest.locator(".play").count(), 0);
});

test("invitations and turns wait in the lobby, and one tap leads to the next match", async () => {
  const [host, guest] = [
    await arcade.visit(undefined, PHONE),
    await arcade.visit(undefined, PHONE),
  ];
  await startGame(guest, "Zed", "rpsXtreme");
  await sees(guest, "Your throw.");
  await press(guest, "Lobby");
  for (const name of ["Yan", null]) {
    await startGame(host, name, "rpsXtreme", {
      Opponent: "invite",
      Invite: "zed",
      Clock: "259200",
    });
    await sees(host, "Waiting for Zed.");
    await press(host, "Lobby");
  }
  for (let left = 2; left > 0; left--) {
    const invitations = guest.getByRole("listitem").filter({ hasText: "You are invited" });
    await invitations
      .nth(left - 1)
      .getByRole("button")
      .click();
    await sees(guest, "Yan invites you to rpsXtreme.");
    await press(guest, "Accept");
    await sees(guest, "Your throw.");
    await press(guest, "Lobby");
  }
  await host.waitForFunction(() => document.title.startsWith("(2) Your turn"));
  await sees(host, "Your turn · 3 days left");
  await host.getByRole("button", { name: "Return" }).first().click();
  await press(host, "Rock");
  await press(host, "Next match");
  await sees(host, "Your throw.");
});

test("someone who has chosen to watch can take the seat after all, by the plain link", async () => {
  const host = await arcade.visit();
  await startGame(host, "Wim", "rpsXtreme", { Opponent: "friend" });
  const guest = await arcade.visit(await linkOn(host));
  await press(guest, "Just watch");
  await sees(guest, "Waiting for the match to start.");
  await guest.goto(await linkOn(host));
  await signIn(guest, "Xia");
  await sees(guest, "Your throw.");
});

test("a rematch is offered, declined, and accepted", async () => {
  const [host, guest] = await arcade.friends(["Eve", "Fay"], { Turns: "1" });
  for (const page of [host, guest]) await press(page, "Rock");
  await press(host, "Offer a rematch");
  await sees(guest, "Eve offers a rematch.");
  await press(guest, "Decline");
  await sees(host, "Fay has declined a rematch.");
  await press(guest, "Offer a rematch");
  await press(host, "Accept");
  await sees(guest, "Your throw.");
  assert.match(await guest.title(), /^Your turn/);
});

test("the lobby leads to strangers and tournaments, and never to a private room", async () => {
  const [friend, stranger, organiser, guest] = await Promise.all(
    [0, 1, 2, 3].map(() => arcade.visit()),
  );
  await startGame(friend, "Private", "rpsXtreme", { Opponent: "friend" });
  await linkOn(friend);
  await startGame(stranger, "Gus", "rpsXtreme", { Opponent: "human", Turns: "7" });
  await openTournament(organiser, "Hal", "rpsXtreme", {});
  await sees(guest, "Hal's tournament");
  await sees(guest, "turns 7");
  assert.doesNotMatch(await guest.locator(".live").innerText(), /Private/);
  await press(guest, "Join");
  await signIn(guest, "Ivy");
  await sees(stranger, "Turn 1 of 7");
  await press(friend, "Lobby");
  await press(friend.getByRole("listitem", { name: "Gus vs Ivy" }), "Watch");
  await sees(friend, "Waiting for Gus and Ivy.");
});

test("a link works however a chat has mangled it, and a refused name can be changed", async () => {
  const host = await arcade.visit();
  await startGame(host, "Jo", "rpsXtreme", { Opponent: "friend" });
  const link = await linkOn(host);
  await press(host, "Copy");
  await buttonOf(host, "Copied").waitFor();
  const guest = await arcade.visit(`${arcade.url}/).`);
  await sees(guest, "Games");
  for (const mangled of [
    `${link}/`,
    `${link}).`,
    link.toUpperCase(),
    `${link}%20`,
    `${link}?utm_source=chat`,
    link.replace("/r/", "//r/"),
  ]) {
    await guest.goto(mangled);
    await press(guest, "Just watch");
    await sees(guest, "Waiting for the match to start.");
    await press(guest, "Lobby");
  }
  await guest.goto(link);
  for (const [name, cause] of [
    ["JO", "is taken"],
    ["J\u043e", "looks too much like"],
    ["\u200b", "shows nothing"],
  ]) {
    await signIn(guest, name);
    await sees(guest, cause);
  }
  await signIn(guest, "Kim");
  await sees(guest, "Your throw.");
});
