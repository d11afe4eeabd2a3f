// The players whom this one has blocked.

import { ensureAccount, myId } from "../api/account.js";
import { call } from "../api/client.js";
import { shared } from "../api/shared.js";
import { t } from "../texts/translate.js";

/** @typedef {Api.Entry["player"]} Player */

const changes = new EventTarget();

/** @type {Set<string>} */
let blocked = new Set();

export const myBlocks = shared(async () => {
  const players = myId() ? (await call("get", "/v1/players/me/blocks", {})).blocks : [];
  blocked = new Set(players.map(({ id }) => id));
  return players;
});

/** @param {Player} player */
export function isBlocked({ id }) {
  return blocked.has(id);
}

/**
 * What to call another player. Wait for `myBlocks` first.
 * @param {Player} player
 */
export function nameOf(player) {
  return isBlocked(player) ? t("player.hidden") : player.name;
}

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export async function block({ id }, signal) {
  await ensureAccount(signal);
  await call("put", "/v1/players/me/blocks/{id}", { path: { id }, signal });
  blocked.add(id);
  changes.dispatchEvent(new Event("change"));
}

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export async function unblock({ id }, signal) {
  await call("delete", "/v1/players/me/blocks/{id}", { path: { id }, repeatable: true, signal });
  blocked.delete(id);
  changes.dispatchEvent(new Event("change"));
}

/**
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function onBlocksChange(listener, signal) {
  changes.addEventListener("change", listener, { signal });
}
