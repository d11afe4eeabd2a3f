// Who is signed in. The key is kept in sessionStorage, so it ends with the tab.

import { call, refusedWith } from "../game/api/client.js";
import { ROOT } from "../game/core/address.js";
import { notify } from "../game/widgets/notices.js";

/** @typedef {"moderator" | "backend" | "admin"} Role */

const STORED_AS = `citrusy:${ROOT.pathname}:staffKey`;

const changes = new EventTarget();

let key = storedKey();
/** @type {Api.Answer<"get", "/v1/admin/me"> | null} */
let member = null;

function storedKey() {
  try {
    return sessionStorage.getItem(STORED_AS);
  } catch {
    return null;
  }
}

/** @param {string | null} newKey */
function keep(newKey) {
  key = newKey;
  try {
    if (key) sessionStorage.setItem(STORED_AS, key);
    else sessionStorage.removeItem(STORED_AS);
  } catch {
    // Where storage is blocked, the key lasts until the page is reloaded.
  }
}

export function currentMember() {
  return member;
}

/** @param {Role} role */
export function may(role) {
  return member?.role === role || member?.role === "admin";
}

/**
 * @param {string} typedKey
 * @param {AbortSignal} signal
 */
export async function signIn(typedKey, signal) {
  member = await call("get", "/v1/admin/me", { token: typedKey, signal });
  keep(typedKey);
}

/**
 * Whether somebody is signed in, which after a reload only the server can tell.
 * @param {AbortSignal} signal
 */
export async function resume(signal) {
  if (key) member ??= await admin("get", "/v1/admin/me", { signal });
  return member !== null;
}

export function signOut() {
  keep(null);
  member = null;
  changes.dispatchEvent(new Event("signedout"));
}

/** @param {() => unknown} listener */
export function onSignOut(listener) {
  changes.addEventListener("signedout", listener);
}

/**
 * Calls the API with the staff key, and never with the token of a player in the same browser.
 * @type {typeof call}
 */
export const admin = async (method, path, input) => {
  try {
    return await call(method, path, { ...input, token: key });
  } catch (error) {
    if (key && refusedWith(error, "unauthorized")) {
      signOut();
      notify("Your key no longer works, so you have been signed out.");
    }
    throw error;
  }
};
