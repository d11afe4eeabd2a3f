// Arithmetic on the server's dates ("2026-12-25"), which no time zone of the browser's may shift.

const DAY = 86_400_000;

/** @param {number} time */
const dateAt = (time) => new Date(time).toISOString().slice(0, 10);

/**
 * @param {string} date
 * @param {number} days
 */
export function addDays(date, days) {
  return dateAt(Date.parse(date) + days * DAY);
}

/**
 * @param {string} month Such as "2026-12".
 * @param {number} months
 */
export function addMonths(month, months) {
  const first = new Date(`${month}-01`);
  return dateAt(first.setUTCMonth(first.getUTCMonth() + months)).slice(0, 7);
}

/**
 * Monday is 0.
 * @param {string} date
 */
export function weekday(date) {
  return (new Date(date).getUTCDay() + 6) % 7;
}

/** @param {string} month */
export function datesOf(month) {
  const first = `${month}-01`;
  const length = (Date.parse(`${addMonths(month, 1)}-01`) - Date.parse(first)) / DAY;
  return Array.from({ length }, (_, index) => addDays(first, index));
}

/**
 * The ISO week, such as "2026-W52". A week belongs to the year of its Thursday.
 * @param {string} date
 */
export function weekOf(date) {
  const thursday = addDays(date, 3 - weekday(date));
  const year = thursday.slice(0, 4);
  const week = Math.floor((Date.parse(thursday) - Date.parse(`${year}-01-01`)) / (7 * DAY)) + 1;
  return `${year}-W${String(week).padStart(2, "0")}`;
}

/**
 * The first week of a year is the one with 4 January in it.
 * @param {string} week
 */
export function mondayOf(week) {
  const inFirstWeek = `${week.slice(0, 4)}-01-04`;
  return addDays(inFirstWeek, 7 * (Number(week.slice(6)) - 1) - weekday(inFirstWeek));
}
