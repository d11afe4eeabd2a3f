// One player's page: how good they are, how they are getting on, and how the reader compares.

import { ensureAccount } from "../account/returning.js";
import { myId } from "../api/account.js";
import { call } from "../api/client.js";
import { variantOf } from "../api/contests.js";
import { streakNow, unfinishedYesterday } from "../api/grace.js";
import { live } from "../api/live.js";
import { today } from "../api/today.js";
import { block, isBlocked, myBlocks, nameOf, unblock } from "../community/blocks.js";
import { fruitOf } from "../community/points.js";
import { describeProgress, pointsPlot } from "../community/progress.js";
import { askToReport } from "../community/reports.js";
import { linkTo } from "../core/address.js";
import { addDays } from "../core/dates.js";
import { fill, html } from "../core/dom.js";
import { showTitle } from "../core/router.js";
import { formatDate, formatNumber, formatRating, t } from "../texts/translate.js";
import { actions, button, figures, panel, remark, variantTabs } from "../widgets/controls.js";
import { notify } from "../widgets/notices.js";

/** @import { Player } from "../community/blocks.js" */

const DAYS = 90;
const GAMES_LISTED = 7;

/** @type {import("../core/router.js").View} */
export async function playerView(visit) {
  const { id, options, signal } = visit;
  const variant = variantOf(options.get("variant"));
  const isMine = id === myId();
  const element = html("div", { class: "page narrow player" });
  let title = "";

  async function ask() {
    const query = { from: addDays((await today()).date, 1 - DAYS), variant };
    const [player, record, unfinished] = await Promise.all([
      call("get", "/v1/players/{id}", { path: { id }, signal }),
      call("get", "/v1/players/{id}/results", { path: { id }, query, signal }),
      isMine ? unfinishedYesterday(signal) : [],
      myBlocks.known(),
    ]);
    const streak = await streakNow(player.stats[variant].streak, unfinished, variant, signal);
    return { player, streak, ...record };
  }

  await live(visit, {
    ask,
    draw({ player, streak, results, head_to_head: duel }) {
      const { rating, played, best } = player.stats[variant];
      title = nameOf(player);
      showTitle(title);
      fill(
        element,
        html(
          "header",
          { class: "filters" },
          html("h1", {}, html("bdi", {}, title)),
          variantTabs(variant, (each) => linkTo(`player/${id}`, { variant: each })),
        ),
        html(
          "section",
          { class: "panel" },
          figures([
            [t("rating"), rating === null ? null : formatRating(rating)],
            [t("stats.streak"), streak],
            [t("stats.played"), played],
            [t("stats.best"), best],
          ]),
          remark(t("rating.text")),
        ),
        duel && duelPanel(duel, player),
        panel(
          t("player.plot"),
          isMine && html("p", {}, describeProgress(results)),
          results.length > 0 ? pointsPlot(results) : remark(t("player.none", { count: DAYS })),
          html("ul", { class: "members" }, results.slice(-GAMES_LISTED).reverse().map(resultItem)),
        ),
        !isMine && remedies(player, signal),
      );
    },
  });
  return { title, element };
}

/**
 * @param {{won: number, lost: number, tied: number}} duel
 * @param {Player} player
 */
function duelPanel({ won, lost, tied }, player) {
  return panel(
    t("duel"),
    html("div", { class: "duel" }, t("duel.score", { won, lost, name: nameOf(player) })),
    remark(t("duel.text", { count: DAYS }), tied > 0 && ` ${t("duel.tied", { count: tied })}`),
  );
}

/** @param {Api.DailyResult} result */
function resultItem({ date, score, standard, points, game_id }) {
  const day = formatDate(date);
  const link = { href: linkTo(`review/${game_id}`), "data-key": date };
  const outcome = score === null ? t("outcome.late") : t("player.result", { score, standard });
  const name = game_id && score !== null ? html("a", link, day) : day;
  const mark = html("span", { class: `chip ${fruitOf(points)}` }, formatNumber(points));
  return html("li", {}, html("div", {}, name, html("small", {}, outcome)), mark);
}

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
function remedies(player, signal) {
  async function toggleBlock() {
    await ensureAccount(signal);
    const wasBlocked = isBlocked(player);
    await (wasBlocked ? unblock : block)(player, signal);
    notify(t(wasBlocked ? "unblock.done" : "block.done"));
  }
  const report = () => askToReport("players", { id: player.id, name: nameOf(player) }, signal);
  return html(
    "section",
    { class: "stack remedies" },
    remark(t("block.text")),
    actions(
      button(t("report"), report),
      button(t(isBlocked(player) ? "unblock" : "block"), toggleBlock, { "data-key": "block" }),
    ),
  );
}
