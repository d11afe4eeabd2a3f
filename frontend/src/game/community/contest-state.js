// Where a day or a challenge stands, and the player's game in it.

import { loadContest } from "../api/contests.js";
import { keepFresh } from "../api/live.js";

/** @typedef {Api.Day | Api.Challenge} Contest */

/** @param {Contest} contest */
export function isOpen({ server_time, closes_at }) {
  return Date.parse(server_time) < Date.parse(closes_at);
}

/** @param {Contest["my_game"]} game */
export function outcomeOf(game) {
  if (!game) return null;
  if (game.voided) return "voided";
  if (!game.ranked) return "late";
  return game.status === "finished" ? "counted" : "unfinished";
}

/**
 * Reloads a screen once what it offers has changed, as when a deadline passes.
 * @param {Contest} shown
 * @param {import("../api/contests.js").ContestKey} key
 * @param {import("../core/router.js").Visit} visit
 */
export function reloadWhenItMovesOn(shown, key, { signal, reload }) {
  /** @param {Contest} contest */
  const stage = (contest) => `${isOpen(contest)} ${contest.final} ${outcomeOf(contest.my_game)}`;
  keepFresh(async () => stage(await loadContest(key, signal)) === stage(shown) || reload(), signal);
}
