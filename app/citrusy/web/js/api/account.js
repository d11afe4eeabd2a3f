// Who is playing. An account is made silently, the first time that one is needed.

import { recall, remember } from "../core/storage.js";
import { call } from "./client.js";

/** The signed-in player's id, if any. */
export function myId() {
  return recall("account")?.id ?? null;
}

/** @param {AbortSignal} signal */
export async function ensureAccount(signal) {
  if (myId()) return;
  // Without a name, a lost answer costs nothing, so the call can be repeated.
  const player = await call("post", "/v1/players", { body: {}, repeatable: true, signal });
  // Another tab may have signed up meanwhile, and already be playing.
  if (myId()) return;
  remember("account", { id: player.id, token: player.token, recoveryCode: player.recovery_code });
}

/** @param {AbortSignal} signal */
export async function myProfile(signal) {
  return myId() ? await call("get", "/v1/players/me", { signal }) : null;
}

/** @param {string} recoveryCode */
export async function signIn(recoveryCode) {
  const body = { recovery_code: recoveryCode };
  const { token, player } = await call("post", "/v1/tokens", { body });
  remember("account", { id: player.id, token, recoveryCode });
}

/** @param {boolean} signOutOthers */
export async function replaceRecoveryCode(signOutOthers) {
  const body = { revoke_other_tokens: signOutOthers };
  const answer = await call("post", "/v1/players/me/recovery-code", { body });
  const account = recall("account");
  if (account) remember("account", { ...account, recoveryCode: answer.recovery_code });
}

export async function signOut() {
  await call("delete", "/v1/tokens/current", {});
  forgetPlayer();
}

export async function eraseAccount() {
  await call("delete", "/v1/players/me", {});
  forgetPlayer();
}

function forgetPlayer() {
  remember("account", null);
  remember("freeGame", null);
  remember("lastMove", null);
}
