// A day and a challenge answer the same questions at different addresses.

import { linkTo } from "../core/address.js";
import { call, urlOf } from "./client.js";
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
/**
 * @typedef {object} BoardSource
 * @property {(paging: Paging, signal: AbortSignal) => Promise<Api.Leaderboard>} load
 * @property {URL} events A stream of the public top page.
 * @property {boolean} streamsItself Whether that is this very board's, as it is not a league's.
 * @property {boolean} announcesAll Whether the stream speaks of every new result, on any page.
 */

/**
 * @param {string} period
 * @param {Api.Variant} variant
 * @param {string} [league]
 * @returns {BoardSource}
 */
export function periodBoard(period, variant, league) {
  // A day's result changes the count of players. In a longer period, it may change only a total.
  const isDay = /^(today|\d{4}-\d\d-\d\d)$/.test(period);
  return {
    load(paging, signal) {
      const query = { variant, league, ...paging };
      return call("get", "/v1/leaderboards/{period}", { path: { period }, query, signal });
    },
    events: urlOf("/v1/leaderboards/{period}/events", { path: { period }, query: { variant } }),
    streamsItself: !league,
    announcesAll: isDay && !league,
  };
}

/**
 * @param {string} id
 * @returns {BoardSource}
 */
export function challengeBoard(id) {
  const path = { id };
  return {
    load: (query, signal) =>
      call("get", "/v1/challenges/{id}/leaderboard", { path, query, signal }),
    events: urlOf("/v1/challenges/{id}/leaderboard/events", { path }),
    streamsItself: true,
    announcesAll: true,
  };
}
