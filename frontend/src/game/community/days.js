// The days that have a deal.

import { addDays } from "../core/dates.js";

/** @param {Api.Day} today */
export function firstDate({ date, number }) {
  return addDays(date, 1 - number);
}

/**
 * The date in an address, brought within the days that exist. Anything that is no date is today.
 * @param {URLSearchParams} options
 * @param {Api.Day} today
 */
export function dateAskedFor(options, today) {
  const asked = options.get("date") ?? "";
  // Some browsers read 31 February as a day in March.
  const isDate = !Number.isNaN(Date.parse(asked)) && addDays(asked, 0) === asked;
  if (!isDate || asked > today.date) return today.date;
  if (asked < firstDate(today)) return firstDate(today);
  return asked;
}
