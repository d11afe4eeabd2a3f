// What builds up in a league: its members' last days side by side, and its past winners.

import { call } from "../api/client.js";
import { live, PACE } from "../api/live.js";
import { linkTo } from "../core/address.js";
import { addDays, mondayOf } from "../core/dates.js";
import { fill, html } from "../core/dom.js";
import { describeWeek } from "../texts/describe.js";
import { formatDate, formatNumber, formatRating, t } from "../texts/translate.js";
import { actions, button, remark } from "../widgets/controls.js";
import { myBlocks, nameOf } from "./blocks.js";
import { playerLink } from "./names.js";
import { fruitLegend, fruitOf } from "./points.js";

/** @import { Visit } from "../core/router.js" */

const DAYS = 7;
const FEWEST_WINS = 6;
const MOST_WINS = 100;

/**
 * @param {Visit} visit
 * @param {Api.Variant} variant
 * @param {string} to The last day.
 */
export async function daysPanel(visit, variant, to) {
  const { id, signal } = visit;
  const dates = Array.from({ length: DAYS }, (_, index) => addDays(to, index + 1 - DAYS));
  const input = { path: { id }, query: { from: dates[0], to, variant }, signal };
  const region = { class: "days", role: "region", tabindex: 0, "aria-label": t("league.days") };
  const sheet = html("div", region);
  const heads = dates.map((date) => {
    const name = html("small", {}, formatDate(date, { weekday: "short" }));
    return html("th", { scope: "col" }, name, Number(date.slice(8)));
  });
  const head = html("tr", {}, html("th", { scope: "col" }, t("board.player")), heads);
  const part = await live(visit, {
    ask: () => Promise.all([call("get", "/v1/leagues/{id}/results", input), myBlocks.known()]),
    draw([{ members }]) {
      const rows = members.map(({ player, results }) => {
        const byDate = new Map(results.map((result) => [result.date, result]));
        const name = html("th", { scope: "row" }, playerLink(player, "days", variant));
        const cells = dates.map((date) => html("td", {}, mark(byDate.get(date), nameOf(player))));
        return html("tr", {}, name, cells);
      });
      fill(sheet, html("table", {}, html("thead", {}, head), html("tbody", {}, rows)));
    },
  });
  const heading = html("h2", {}, t("league.days"));
  return { ...part, element: html("section", { class: "panel" }, heading, sheet, fruitLegend()) };
}

/**
 * @param {Api.DailyResult | undefined} result
 * @param {string} name
 */
function mark(result, name) {
  if (!result) return null;
  const { score, points, game_id, date } = result;
  if (score === null) return html("span", { role: "img", "aria-label": t("outcome.late") }, "–");
  const look = { class: `chip ${fruitOf(points)}` };
  if (!game_id) return html("span", look, formatNumber(score));
  const label = `${formatNumber(score)}. ${t("board.watch", { name })}, ${formatDate(date)}`;
  const link = { href: linkTo(`review/${game_id}`), "aria-label": label, "data-key": game_id };
  return html("a", { ...look, ...link }, formatNumber(score));
}

/**
 * @param {Visit} visit
 * @param {Api.Variant} variant
 */
export async function winnersPanel(visit, variant) {
  const { id, signal } = visit;
  const query = { variant, limit: FEWEST_WINS };
  const element = html("section", { class: "panel" });
  const load = () => call("get", "/v1/leagues/{id}/winners", { path: { id }, query, signal });
  async function showMore() {
    query.limit = Math.min(4 * query.limit, MOST_WINS);
    await part.refresh();
  }
  const part = await live(visit, {
    ask: () => Promise.all([load(), myBlocks.known()]),
    pace: PACE.slow,
    draw([{ winners, next }]) {
      const items = winners.map(({ period, players, rating }) => {
        const names = players.map((player) => playerLink(player, period, variant));
        const words = html("div", {}, html("small", {}, describePeriod(period)), names);
        return html("li", {}, words, html("b", {}, formatRating(rating)));
      });
      fill(
        element,
        html("h2", {}, t("league.winners")),
        items.length > 0
          ? html("ul", { class: "members winners" }, items)
          : remark(t("league.winners.none")),
        next && query.limit < MOST_WINS && actions(button(t("league.winners.more"), showMore)),
      );
    },
  });
  return element;
}

/** @param {string} period A week or a month. */
function describePeriod(period) {
  if (period.includes("W")) return describeWeek(mondayOf(period));
  return formatDate(period, { month: "long", year: "numeric" });
}
