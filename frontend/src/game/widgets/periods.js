// The leaderboard of a chosen period and variant, for everyone or for one league.

import { periodBoard, variantOf } from "../api/contests.js";
import { live, PACE } from "../api/live.js";
import { today } from "../api/today.js";
import { dateAskedFor, firstDate } from "../community/days.js";
import { linkToPage, pagingInAddress } from "../community/paging.js";
import { linkTo } from "../core/address.js";
import { addDays, addMonths, weekOf } from "../core/dates.js";
import { fill, html } from "../core/dom.js";
import { describeWeek } from "../texts/describe.js";
import { formatDate, t } from "../texts/translate.js";
import { linkButton, remark, stepper, tabs, variantTabs } from "./controls.js";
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
    caption: describeWeek,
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
 * @param {{id: string, onChange: () => unknown}} [league]
 */
export async function periodStandings(path, visit, league) {
  const { options } = visit;
  const span = SPAN_NAMES.find((each) => each === options.get("span")) ?? "day";
  const variant = variantOf(options.get("variant"));
  const date = dateAskedFor(options, await today());
  const order = options.get("rank_by") === "total" ? "total" : null;
  const isByRating = span !== "day" && !order;
  const { period, caption, shift } = SPANS[span];
  const [filters, heading] = [html("div", { class: "filters" }), html("div", { class: "stack" })];

  /** @param {{date: string, first: string}} days Today, and the site's first. */
  function draw(days) {
    // When the period ends under the reader's eyes, the board stays, and the new one is offered.
    const hasEnded = !options.has("date") && period(date) !== period(days.date);
    if (hasEnded) history.replaceState(history.state, "", linkToPage(pagingInAddress(), date));
    const pinned = hasEnded || options.has("date") ? date : null;
    /** @param {Record<string, string | null>} change */
    const link = (change) =>
      linkTo(path, { span, variant, date: pinned, rank_by: order, ...change });
    /**
     * @param {number} steps
     * @param {string} limit The date beyond which there is nothing.
     */
    const step = (steps, limit) =>
      period(date) === period(limit) ? null : link({ date: shift(date, steps) });

    const spans = SPAN_NAMES.map((each) => ({
      text: t(`span.${each}`),
      href: link({ span: each, date: null }),
      current: each === span,
    }));
    const orders = [
      { text: t("board.byRating"), href: link({ rank_by: null }), current: isByRating },
      { text: t("board.byTotal"), href: link({ rank_by: "total" }), current: !isByRating },
    ];
    fill(
      filters,
      tabs(t("span"), spans),
      variantTabs(variant, (each) => link({ variant: each })),
    );
    fill(
      heading,
      stepper(caption(date), step(-1, days.first), step(1, days.date)),
      hasEnded &&
        span !== "all" &&
        linkButton(t(`span.${span}.new`), link({ date: null }), { class: "button primary" }),
      span !== "day" && tabs(t("board.order"), orders),
      span !== "day" && remark(t(isByRating ? "rating.text" : "board.total.text")),
    );
  }

  const choice = {
    league: league?.id,
    rank_by: isByRating ? /** @type {const} */ ("rating") : undefined,
  };
  const pace = span === "day" || span === "week" ? PACE.quick : PACE.slow;
  const look = { totals: span !== "day", date, pace, onChange: league?.onChange };
  const ask = () => today().then((day) => ({ date: day.date, first: firstDate(day) }));
  const [standings] = await Promise.all([
    liveStandings(periodBoard(period(date), variant, choice), visit, look),
    live(visit, { ask, draw }),
  ]);
  const sheet = html("section", { class: "panel period" }, heading, standings);
  return html("div", { class: "stack" }, filters, sheet);
}
