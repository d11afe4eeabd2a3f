// Yesterday's games, which can be finished and count until some time after midnight.

import { addDays } from "../core/dates.js";
import { myId } from "./account.js";
import { call } from "./client.js";
import { loadDay, variantOf } from "./contests.js";
import { serverNow, today } from "./today.js";

/** The most that one request gives. */
const DAYS_A_PAGE = 62;

/** @param {Api.Day} today */
export function isGraceTime({ number, opens_at, closes_at, final_at }) {
  const graceEnds = Date.parse(opens_at) + Date.parse(final_at) - Date.parse(closes_at);
  return number > 1 && serverNow() < graceEnds;
}

/**
 * Yesterday's deals of which the player has an unfinished game that can still count.
 * @param {AbortSignal} [signal]
 */
export async function unfinishedYesterday(signal) {
  const day = await today();
  if (!myId() || !isGraceTime(day)) return [];
  const { date } = day;
  const variants = /** @type {const} */ (["classic", "recipes"]);
  const days = await Promise.all(variants.map((each) => loadDay(addDays(date, -1), each, signal)));
  return days.filter(({ my_game: mine }) => mine?.status === "playing" && mine.ranked);
}

/**
 * The streak that every screen shows. It is not lost while yesterday's game can still carry it on.
 * @param {number} counted The server's.
 * @param {Api.Day[]} unfinished
 * @param {Api.Variant} variant
 * @param {AbortSignal} signal
 */
export async function streakNow(counted, unfinished, variant, signal) {
  const pending = unfinished.find((day) => day.variant === variant);
  return counted || (pending ? streakAtStake(pending, signal) : 0);
}

/**
 * The streak that ran until a day. The server's own is 0 once that day has ended unfinished,
 * though finishing it still carries the streak on.
 * @param {Api.Day} day
 * @param {AbortSignal} signal
 */
export async function streakAtStake({ date, number, variant }, signal) {
  let streak = 0;
  while (streak < number - 1) {
    const from = addDays(date, -Math.min(streak + DAYS_A_PAGE, number - 1));
    const query = { from, to: addDays(date, -streak - 1), variant: variantOf(variant) };
    const { days } = await call("get", "/v1/daily", { query, signal });
    const before = streak;
    for (const day of [...days].reverse()) {
      if (day.date === addDays(date, -streak - 1) && day.my_game?.rank != null) streak += 1;
    }
    if (streak - before < DAYS_A_PAGE) break;
  }
  return streak;
}
