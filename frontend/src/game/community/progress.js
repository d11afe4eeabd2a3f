// A player's points, day by day: as a plot, and as a sentence.

import { html, svg } from "../core/dom.js";
import { formatDate, formatRating, t } from "../texts/translate.js";
import { fruitOf, STANDARD_POINTS } from "./points.js";

const FEWEST_POINTS = 30;
const GAMES_IN_THE_TREND = 7;
const [FEWEST_COMPARED, MOST_COMPARED] = [3, 10];

/** @param {readonly Api.DailyResult[]} results */
const mean = (results) => results.reduce((sum, { points }) => sum + points, 0) / results.length;

/**
 * The latest games against as many before them.
 * @param {readonly Api.DailyResult[]} results
 */
export function describeProgress(results) {
  const count = Math.min(Math.floor(results.length / 2), MOST_COMPARED);
  if (count < FEWEST_COMPARED) return t("progress.early");
  const [now, before] = [mean(results.slice(-count)), mean(results.slice(-2 * count, -count))];
  const way = Math.abs(now - before) < 1 ? "steady" : now > before ? "better" : "worse";
  const figures = { games: count, now: formatRating(now), before: formatRating(before) };
  return `${t(`progress.${way}`)} ${t("progress.figures", figures)}`;
}

/**
 * Places are in percent, so that it fills any width and its text keeps its size.
 * @param {readonly Api.DailyResult[]} results At least one, oldest first.
 */
export function pointsPlot(results) {
  const times = results.map(({ date }) => Date.parse(date));
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const top = 10 * Math.ceil(Math.max(70, ...results.map(({ points }) => points)) / 10);
  /** @param {number} index */
  const x = (index) =>
    `${last > first ? 11 + (86 * ((times[index] ?? first) - first)) / (last - first) : 54}%`;
  /** @param {number} points */
  const y = (points) => `${6 + (76 * (top - points)) / (top - FEWEST_POINTS)}%`;

  const grid = [FEWEST_POINTS, STANDARD_POINTS, top].map((points) => [
    svg("line", { class: "rule", x1: "8%", x2: "100%", y1: y(points), y2: y(points) }),
    svg("text", { x: 0, y: y(points), dy: "0.35em" }, points),
  ]);
  /** @param {number} index */
  const trend = (index) => y(mean(results.slice(0, index + 1).slice(-GAMES_IN_THE_TREND)));
  const line = results.slice(1).map((_, index) => {
    const ends = { x1: x(index), y1: trend(index), x2: x(index + 1), y2: trend(index + 1) };
    return svg("line", { class: "trend", ...ends });
  });
  const dots = results.map(({ date, points }, index) => {
    const title = svg("title", {}, `${formatDate(date)}: ${t("rating.points", { count: points })}`);
    return svg("circle", { class: fruitOf(points), cx: x(index), cy: y(points), r: 4.5 }, title);
  });
  /**
   * @param {number} index
   * @param {string} anchor
   */
  const dateLabel = (index, anchor) => {
    const text = formatDate(results[index]?.date ?? "", { day: "numeric", month: "short" });
    return svg("text", { x: x(index), y: "98%", "text-anchor": anchor }, text);
  };
  const dates =
    last > first
      ? [dateLabel(0, "start"), dateLabel(results.length - 1, "end")]
      : dateLabel(0, "middle");
  const look = { class: "points-plot", role: "img", "aria-label": t("player.plot") };
  const plot = svg("svg", look, grid, line, dots, dates);
  const caption = t("player.plot.text", { count: GAMES_IN_THE_TREND });
  return html("figure", {}, plot, html("figcaption", { class: "remark" }, caption));
}
