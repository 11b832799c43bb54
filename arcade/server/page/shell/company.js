// The other people who play on this device. Each needs a key here, as the signed-in player does.

/** @import {Account} from "./account.js" */
/** @import {Response} from "../types.js" */

/**
 * Gets this browser a key for each name, which a connection that is opened afterwards brings along.
 * @param {string[]} names
 * @param {Account} account
 * @returns {Promise<string | null>} Why one of them can't play here.
 */
export async function signInCompany(names, { keyring, ownerKey }) {
  for (const name of names) {
    let answer = await hello(name, keyring.readable(name));
    if (answer.type === "refused" && ownerKey) answer = await hello(name, ownerKey);
    if (answer.type === "welcome")
      await keyring.keep(answer.name, answer.key ?? keyring.readable(name));
    else if (answer.type === "refused")
      return answer.error.includes("is taken")
        ? `${name} plays on another device. Sign in here once with that key, or pick another name.`
        : answer.error;
  }
  return null;
}

/**
 * A connection signs in only once, so this takes one of its own.
 * @param {string} name
 * @param {string | undefined} key
 * @returns {Promise<Response>}
 */
function hello(name, key) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
  return new Promise((resolve) => {
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", name, key }));
    socket.onclose = () => resolve({ type: "refused", error: "The server can't be reached." });
    socket.onmessage = ({ data }) => {
      /** @type {Response} */
      const answer = JSON.parse(data);
      if (answer.type !== "welcome" && answer.type !== "refused") return;
      resolve(answer);
      socket.close();
    };
  });
}
