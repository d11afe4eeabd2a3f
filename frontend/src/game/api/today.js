// The server's day and time. The device's clock is trusted only to measure how much time passes.

import { anySignal, every, onReturn, throttled } from "../core/timing.js";
import { call, refusedWith } from "./client.js";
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

/**
 * Runs a task once, when the server's clock reaches a time.
 * @param {string} time
 * @param {() => void} task
 * @param {AbortSignal} signal
 */
export function atServerTime(time, task, signal) {
  const done = new AbortController();
  // One long timer would stand still while the device sleeps.
  function check() {
    if (serverNow() < Date.parse(time)) return;
    done.abort();
    task();
  }
  every(1_000, check, anySignal(signal, done.signal));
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

/** Asks again at midnight, and whenever the tab is back in view: a device may have slept. */
export function watchForMidnight() {
  const check = throttled(2_000, todaysDeal.classic.afresh);
  // Nobody asked for these checks, so nobody is told when one fails: the next will do.
  const checkQuietly = () => check().catch(() => {});
  onReturn(checkQuietly);
  setInterval(() => {
    if (latest && serverNow() >= Date.parse(latest.closes_at)) void checkQuietly();
  }, 1_000);
}
