// The leaderboard of a chosen period and variant, for everyone or for one league.

import { periodBoard, variantOf } from "../api/contests.js";
import { today } from "../api/today.js";
import { dateAskedFor, firstDate } from "../community/days.js";
import { linkTo } from "../core/address.js";
import { addDays, addMonths, weekday, weekOf } from "../core/dates.js";
import { html } from "../core/dom.js";
import { formatDate, t } from "../texts/translate.js";
import { stepper, tabs, variantTabs } from "./controls.js";
import { liveStandings } from "./standings.js";

/**
 * A length of time. Each function takes any date within it.
 * @typedef {object} Span
 * @property {(date: string) => string} period Its name in the API.
 * @property {(date: string) => string} caption
 * @property {(date: string, steps: number) => string} shift
 */

/** @satisfies {Record<string, Span>} */
const SPANS = {
  day: { period: (date) => date, caption: (date) => formatDate(date), shift: addDays },
  week: {
    period: weekOf,
    caption(date) {
      const monday = addDays(date, -weekday(date));
      const ends = [monday, addDays(monday, 6)];
      return ends.map((end) => formatDate(end, { day: "numeric", month: "short" })).join(" – ");
    },
    shift: (date, steps) => addDays(date, 7 * steps),
  },
  month: {
    period: (date) => date.slice(0, 7),
    caption: (date) => formatDate(date, { month: "long", year: "numeric" }),
    shift: (date, steps) => `${addMonths(date.slice(0, 7), steps)}-01`,
  },
  all: { period: () => "all-time", caption: () => t("span.all.caption"), shift: (date) => date },
};
const SPAN_NAMES = /** @type {const} */ (["day", "week", "month", "all"]);

/**
 * @param {string} path The screen's own, for the links.
 * @param {import("../core/router.js").Visit} visit
 * @param {{id: string, onChange: () => void}} [league]
 */
export async function periodStandings(path, { options, signal }, league) {
  const day = await today();
  const name = SPAN_NAMES.find((each) => each === options.get("span")) ?? "day";
  const variant = variantOf(options.get("variant"));
  const date = dateAskedFor(options, day);
  const { period, caption, shift } = SPANS[name];

  const chosen = { span: name, variant, date: options.has("date") ? date : null };
  /** @param {Record<string, string | null>} change */
  const link = (change) => linkTo(path, { ...chosen, ...change });
  /**
   * @param {number} steps
   * @param {string} limit The date beyond which there is nothing.
   */
  const step = (steps, limit) =>
    period(date) === period(limit) ? null : link({ date: shift(date, steps) });

  const spans = SPAN_NAMES.map((each) => ({
    text: t(`span.${each}`),
    href: link({ span: each, date: null }),
    current: each === name,
  }));
  const source = periodBoard(period(date), variant, league?.id);
  const look = { totals: name !== "day", date, onChange: league?.onChange };
  return html(
    "div",
    { class: "stack" },
    html(
      "div",
      { class: "filters" },
      tabs(t("span"), spans),
      variantTabs(variant, (each) => link({ variant: each })),
    ),
    html(
      "section",
      { class: "panel" },
      stepper(caption(date), step(-1, firstDate(day)), step(1, day.date)),
      await liveStandings(source, signal, look),
    ),
  );
}
