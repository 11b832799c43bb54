// Asking the server over HTTP.

import { Dialog, toast } from "./layers.js";

/**
 * Gives null where the server can't be reached.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {string} [ownerKey]
 */
export function call(method, path, body, ownerKey = "") {
  const headers = { "content-type": "application/json", "x-arcade-key": ownerKey };
  return fetch(path, { method, headers, body: body && JSON.stringify(body) }).catch(() => null);
}

/** @param {Response | null} answer One that has failed. */
export const causeOf = async (answer) => (await answer?.text()) ?? "The server can't be reached.";

/**
 * Gives the answer's JSON, or null after saying what went wrong.
 * @param {string} path
 * @param {object} [body]
 * @param {string} [ownerKey]
 */
export async function request(path, body, ownerKey) {
  const answer = await call(body ? "POST" : "GET", path, body, ownerKey);
  if (answer?.ok) return answer.json();
  Dialog.closeAll();
  toast(await causeOf(answer));
  return null;
}
