// Who is playing.

import { recall, remember } from "../core/storage.js";
import { call, refusedWith } from "./client.js";
import { shared } from "./shared.js";

/** @import { Account } from "../core/storage.js" */

/** The signed-in player's id, if any. */
export function myId() {
  return recall("account")?.id ?? null;
}

/**
 * `ensureAccount` decides when.
 * @param {AbortSignal} signal
 * @param {string} [name]
 */
export async function signUp(signal, name) {
  const body = { name, language: document.documentElement.lang };
  const player = await call("post", "/v1/players", { body, until: signal });
  // Another tab may have signed up meanwhile, and already be playing.
  const { id, token, recovery_code: recoveryCode } = player;
  if (!myId()) adoptAccount({ id, token, recoveryCode });
  signal.throwIfAborted();
}

/**
 * If nobody is signed in, takes up an account whose refused token works again.
 * @param {AbortSignal} [signal]
 * @returns {Promise<boolean>} Whether it did.
 */
export async function resumeFormerAccount(signal) {
  for (const account of recall("formerAccounts") ?? []) {
    if (myId()) break;
    try {
      await call("get", "/v1/players/me", { token: account.token, signal });
    } catch (error) {
      if (refusedWith(error, "unauthorized")) continue;
      if (!refusedWith(error, "banned")) throw error;
    }
    if (!myId()) adoptAccount(account);
    return true;
  }
  return false;
}

/** @param {string} id */
export function forgetFormerAccount(id) {
  const rest = (recall("formerAccounts") ?? []).filter((account) => account.id !== id);
  remember("formerAccounts", rest.length ? rest : null);
}

/**
 * Makes this browser play as that account. A passkey brings no code, so one that is known stays.
 * @param {Account} account
 */
export function adoptAccount(account) {
  const known = [recall("account"), ...(recall("formerAccounts") ?? [])];
  const earlier = known.find((each) => each?.id === account.id);
  if (myId() && myId() !== account.id) forgetPlayer();
  const recoveryCode = account.recoveryCode ?? earlier?.recoveryCode ?? null;
  remember("account", { ...account, recoveryCode });
  forgetFormerAccount(account.id);
}

export const myProfile = shared(async () => (myId() ? call("get", "/v1/players/me", {}) : null));

/**
 * @param {Api.Variant} variant
 * @param {AbortSignal} signal
 */
export async function myStandings(variant, signal) {
  return myId() ? call("get", "/v1/players/me/standings", { query: { variant }, signal }) : null;
}

/**
 * The recovery code that this browser keeps, if the server says that it still works.
 * @param {AbortSignal} signal
 */
export async function confirmedRecoveryCode(signal) {
  const recovery_code = recall("account")?.recoveryCode;
  if (!recovery_code) return null;
  const input = { body: { recovery_code }, repeatable: true, signal };
  return (await call("post", "/v1/players/me/recovery-code/check", input)).recovery_code;
}

/**
 * @param {boolean} signOutOthers
 * @param {AbortSignal} until
 */
export async function replaceRecoveryCode(signOutOthers, until) {
  const id = myId();
  const body = { revoke_other_tokens: signOutOthers };
  const answer = await call("post", "/v1/players/me/recovery-code", { body, until });
  const account = recall("account");
  if (account?.id === id) remember("account", { ...account, recoveryCode: answer.recovery_code });
}

export async function signOut() {
  await call("delete", "/v1/tokens/current", {});
  forgetPlayer();
}

export async function eraseAccount() {
  await call("delete", "/v1/players/me", {});
  forgetPlayer();
  remember("pendingMoves", null);
}

function forgetPlayer() {
  remember("account", null);
  remember("freeGame", null);
  remember("lastMove", null);
  remember("safekeeping", null);
}
