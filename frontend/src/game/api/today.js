// The server's day and time. The device's clock is trusted only to measure how much time passes.

import { call, refusedWith } from "./client.js";
import { live, PACE } from "./live.js";
import { shared } from "./shared.js";

/** Sends `newday` when the server's date moves on. */
export const calendar = new EventTarget();

/** @type {Api.Day | null} */
let latest = null;
let clockOffset = 0;

/** The server's time, in milliseconds. */
export function serverNow() {
  return Date.now() + clockOffset;
}

/** @param {Api.Variant} variant */
function dealOfToday(variant) {
  const input = { path: { date: "today" }, query: { variant } };
  return shared(async () => {
    const day = await call("get", "/v1/daily/{date}", input).catch((error) => {
      // The date is needed also when the server turns the player away.
      if (!refusedWith(error, "unauthorized", "banned")) throw error;
      return call("get", "/v1/daily/{date}", { ...input, token: null });
    });
    takeNoteOf(day);
    return day;
  });
}

export const todaysDeal = { classic: dealOfToday("classic"), recipes: dealOfToday("recipes") };

/** @param {Api.Day} day */
function takeNoteOf(day) {
  const isNewDay = latest !== null && latest.date !== day.date;
  latest = day;
  clockOffset = Date.parse(day.server_time) - Date.now();
  if (isNewDay) calendar.dispatchEvent(new Event("newday"));
}

/** Today's deal, as far as it tells the date and its deadlines: other fields may be old. */
export async function today() {
  return latest ?? todaysDeal.classic.known();
}

/**
 * Asks again at midnight, and whenever the tab is back in view: a device may have slept.
 * @param {AbortSignal} signal
 */
export function watchForMidnight(signal) {
  return live(
    { signal },
    {
      ask: (again) => (again ? todaysDeal.classic.afresh() : today()),
      draw() {},
      pace: () => (latest && serverNow() >= Date.parse(latest.closes_at) ? 2_000 : PACE.never),
    },
  );
}
