// The players whom this one has blocked.

import { myId } from "../api/account.js";
import { call } from "../api/client.js";
import { live, redrawAll } from "../api/live.js";
import { shared } from "../api/shared.js";
import { t } from "../texts/translate.js";

/** @typedef {Api.Entry["player"]} Player */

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
  await call("put", "/v1/players/me/blocks/{id}", { path: { id }, signal });
  blocked.add(id);
  redrawAll();
}

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export async function unblock({ id }, signal) {
  await call("delete", "/v1/players/me/blocks/{id}", { path: { id }, repeatable: true, signal });
  blocked.delete(id);
  redrawAll();
}

/**
 * A block may be made in another window, or on another device.
 * @param {AbortSignal} signal
 */
export function followBlocks(signal) {
  /** @param {boolean} again */
  async function ask(again) {
    const before = [...blocked].join();
    if (again) await myBlocks.afresh();
    if ([...blocked].join() !== before) redrawAll();
  }
  void live({ signal }, { ask, draw() {} });
}
