// How many come, play and come back, day by day.

import { linkTo } from "../../game/core/address.js";
import { addDays } from "../../game/core/dates.js";
import { html } from "../../game/core/dom.js";
import { formatNumber } from "../../game/texts/translate.js";
import { panel, remark, tabs } from "../../game/widgets/controls.js";
import { screen, table } from "../parts.js";
import { linearScale, linePlot } from "../plots.js";
import { admin } from "../session.js";
import { dayText } from "../wording.js";

const SPANS = [7, 30, 90, 365];
const USUAL_SPAN = 30;

/** @type {import("../../game/core/router.js").View} */
export async function statsView({ options, signal }) {
  const span = SPANS.find((each) => String(each) === options.get("days")) ?? USUAL_SPAN;
  const days = await loadDays(span, signal);

  /**
   * @param {string} title
   * @param {string} meaning
   * @param {Record<string, (day: Staff.DayStats) => number | null>} measures
   * @param {string} [unit]
   */
  function plotted(title, meaning, measures, unit) {
    const series = Object.entries(measures).map(([name, of]) => ({ name, values: days.map(of) }));
    const labels = days.map(({ date }) => dayText(date));
    const scale = linearScale(series, unit);
    const plot = linePlot({ title: `${title} by day`, labels, series, scale });
    return panel(title, remark(meaning), plot);
  }
  const choices = SPANS.map((each) => ({
    text: `${each} days`,
    href: linkTo("stats", { days: String(each) }),
    current: each === span,
  }));
  return screen(
    "Stats",
    html("div", { class: "filters" }, tabs("Period", choices)),
    html(
      "div",
      { class: "columns" },
      plotted("Players", "A player is someone who finished a daily game on that day.", {
        Players: ({ players }) => players,
        "Sign-ups": ({ sign_ups }) => sign_ups,
      }),
      plotted("Games", "Ranked daily games of both variants. Today is not over yet.", {
        Started: ({ started }) => started,
        Finished: ({ finished }) => finished,
      }),
    ),
    plotted(
      "Return rates",
      "The share of a day’s players who played again exactly one day, or seven days, later. " +
        "Each line’s last point counts today’s players, so it may still rise.",
      {
        "Next day": (day) => percentage(day.back_next_day, day.players),
        "Next week": (day) => percentage(day.back_next_week, day.players),
      },
      "%",
    ),
    panel("The numbers", numbers(days)),
  );
}

/**
 * @param {number} span
 * @param {AbortSignal} signal
 */
async function loadDays(span, signal) {
  /** @param {string} from */
  const since = async (from) =>
    (await admin("get", "/v1/admin/stats", { query: { from }, signal })).days;
  // Only the server knows which day it is in the site's time zone.
  const [today] = await since("today");
  return today ? await since(addDays(today.date, 1 - span)) : [];
}

/**
 * @param {number | null} part
 * @param {number} whole
 */
function percentage(part, whole) {
  return part === null || whole === 0 ? null : (100 * part) / whole;
}

/** @param {readonly Staff.DayStats[]} days */
function numbers(days) {
  /**
   * @param {number | null} part
   * @param {number} whole
   */
  function returned(part, whole) {
    const share = percentage(part, whole);
    return part !== null && share !== null && `${formatNumber(part)} (${Math.round(share)}%)`;
  }
  return table([...days].reverse(), {
    Day: ({ date }) => dayText(date),
    "Sign-ups": ({ sign_ups }) => formatNumber(sign_ups),
    Players: ({ players }) => formatNumber(players),
    Started: ({ started }) => formatNumber(started),
    Finished: ({ finished }) => formatNumber(finished),
    "Back next day": (day) => returned(day.back_next_day, day.players),
    "Back next week": (day) => returned(day.back_next_week, day.players),
  });
}
