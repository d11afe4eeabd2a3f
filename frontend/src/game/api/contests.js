// A day and a challenge answer the same questions at different addresses.

import { linkTo } from "../core/address.js";
import { call } from "./client.js";
import { todaysDeal } from "./today.js";

/** @typedef {{date: string, variant: Api.Variant} | {challenge_id: string}} ContestKey */

/**
 * @param {string | null | undefined} name
 * @returns {Api.Variant}
 */
export function variantOf(name) {
  return name === "recipes" ? "recipes" : "classic";
}

/**
 * @param {Api.Game} game
 * @returns {ContestKey | null} Null for a free game.
 */
export function contestOf({ date, challenge_id, variant }) {
  if (challenge_id) return { challenge_id };
  return date ? { date, variant: variantOf(variant) } : null;
}

/**
 * @param {ContestKey} key
 * @param {AbortSignal} signal
 */
export function loadContest(key, signal) {
  if ("challenge_id" in key) {
    return call("get", "/v1/challenges/{id}", { path: { id: key.challenge_id }, signal });
  }
  return loadDay(key.date, key.variant, signal);
}

/**
 * For what does not change in a contest, since today's may have been loaded a while ago.
 * @param {ContestKey} key
 * @param {AbortSignal} signal
 */
export async function knownContest(key, signal) {
  const day = "date" in key && (await todaysDeal[key.variant].known());
  return day && day.date === key.date ? day : loadContest(key, signal);
}

/**
 * @param {string} date
 * @param {Api.Variant} variant
 * @param {AbortSignal} [signal]
 */
export function loadDay(date, variant, signal) {
  return call("get", "/v1/daily/{date}", { path: { date }, query: { variant }, signal });
}

/**
 * @param {ContestKey} key
 * @param {AbortSignal} signal
 */
export function loadDistribution(key, signal) {
  if ("challenge_id" in key) {
    const input = { path: { id: key.challenge_id }, signal };
    return call("get", "/v1/challenges/{id}/leaderboard/distribution", input);
  }
  const input = { path: { period: key.date }, query: { variant: key.variant }, signal };
  return call("get", "/v1/leaderboards/{period}/distribution", input);
}

/**
 * Waits while the line is being computed.
 * @param {ContestKey} key
 * @param {AbortSignal} signal
 */
export function loadParLine(key, signal) {
  if ("challenge_id" in key) {
    return call("get", "/v1/challenges/{id}/par", {
      path: { id: key.challenge_id },
      quiet: true,
      signal,
    });
  }
  const input = { path: { date: key.date }, query: { variant: key.variant }, quiet: true, signal };
  return call("get", "/v1/daily/{date}/par", input);
}

/** @param {ContestKey} key */
export function leaderboardLink(key) {
  if ("challenge_id" in key) return linkTo(`challenge/${key.challenge_id}`);
  return linkTo("leaderboard", { date: key.date, variant: key.variant });
}

/** @typedef {{limit?: number, cursor?: string, around?: "me"}} Paging */
/** @typedef {(paging: Paging, signal: AbortSignal) => Promise<Api.Leaderboard>} BoardSource */

/**
 * @param {string} period
 * @param {Api.Variant} variant
 * @param {{league?: string, rank_by?: "rating"}} [choice]
 * @returns {BoardSource}
 */
export function periodBoard(period, variant, choice) {
  return (paging, signal) => {
    const query = { variant, ...choice, ...paging };
    return call("get", "/v1/leaderboards/{period}", { path: { period }, query, signal });
  };
}

/**
 * @param {string} id
 * @returns {BoardSource}
 */
export function challengeBoard(id) {
  return (query, signal) =>
    call("get", "/v1/challenges/{id}/leaderboard", { path: { id }, query, signal });
}
