// The end of a game.

import { keepStreakOffer } from "../account/keep-streak.js";
import { myProfile, myStandings } from "../api/account.js";
import { call } from "../api/client.js";
import {
  contestOf,
  knownContest,
  leaderboardLink,
  loadDistribution,
  variantOf,
} from "../api/contests.js";
import { startGame } from "../api/games.js";
import { live, PACE } from "../api/live.js";
import { today } from "../api/today.js";
import { picture, symbol } from "../board/art.js";
import { createBoard } from "../board/board.js";
import { padded } from "../board/geometry.js";
import { extent } from "../board/grove.js";
import { surveyGrove } from "../board/survey.js";
import { placesOn } from "../community/places.js";
import { linkTo } from "../core/address.js";
import { fill, html } from "../core/dom.js";
import { drawRecipes } from "../table/status.js";
import { describeMode } from "../texts/describe.js";
import { formatChange, formatDate, formatNumber, formatRating, t } from "../texts/translate.js";
import { actions, button, figures, icon, linkButton, remark } from "../widgets/controls.js";
import { countdown } from "../widgets/countdown.js";
import { share } from "../widgets/share.js";
import { distributionChart } from "./charts.js";
import { otherPlayer } from "./ownership.js";
import { shareText, verdict } from "./share-text.js";

/** @import { ContestKey } from "../api/contests.js" */
/** @import { Screen, Visit } from "../core/router.js" */

/**
 * @param {Api.Game} game
 * @param {Visit} visit
 * @returns {Promise<Screen>}
 */
export async function resultScreen(game, visit) {
  const { signal } = visit;
  if (otherPlayer(game)) {
    location.replace(linkTo(`review/${game.id}`));
    return { title: "", element: html("div") };
  }
  const key = contestOf(game);
  const [numbers, field] = [html("div", { class: "stack" }), html("section", { class: "panel" })];
  const next = html("div", { class: "panel what-next" });
  let text = "";

  /** @param {boolean} again */
  async function ask(again) {
    const input = { path: { id: game.id }, signal };
    const [latest, contest, distribution, standings, me, { date, closes_at }] = await Promise.all([
      again ? call("get", "/v1/games/{id}", input) : game,
      key && knownContest(key, signal),
      key && loadDistribution(key, signal),
      game.mode === "daily" ? myStandings(variantOf(game.variant), signal) : null,
      game.ranked ? myProfile.known() : null,
      today(),
    ]);
    return { latest, contest, distribution, standings, me, day: { date, closes_at } };
  }

  const [keepStreak] = await Promise.all([
    game.ranked ? keepStreakOffer(game.id, signal) : null,
    live(visit, {
      ask,
      pace: key ? PACE.usual : PACE.never,
      draw({ latest, contest, distribution, standings, me, day }, shown) {
        const { ranked } = latest;
        text = shareText(latest, contest);
        fill(
          numbers,
          contest && "standard" in contest && againstTheStandard(latest, contest.standard),
          ranked && standings && placesOn(standings.leagues, latest),
          standing(latest, ranked ? standings : null, day.date),
          ranked && me ? byline(me) : caveat(latest),
        );
        fill(field, key && distribution && everyone(latest, key, distribution.scores));
        fill(next, whatNext(latest, day, shown, signal));
      },
    }),
  ]);

  const heading = html("h1", { tabindex: -1 }, verdict(game));
  const summary = html(
    "section",
    { class: "panel verdict" },
    html("p", { class: "eyebrow" }, describeMode(game), game.date && ` · ${formatDate(game.date)}`),
    rosette(game.score),
    heading,
    remark(breakdown(game)),
    drawRecipes(game.recipes),
    numbers,
    actions(
      button([icon("share"), t("share")], () => share(text), { class: "button primary" }),
      linkButton([icon("chart"), t("review")], linkTo(`review/${game.id}`)),
    ),
  );
  const columns = [
    html("div", { class: "stack" }, summary, keepStreak, next),
    html("div", { class: "stack" }, key && field, finalGrove(game)),
  ];
  const element = html("div", { class: "page columns result" }, columns);
  return { title: verdict(game), element, focus: heading };
}

/** @param {number} score */
function rosette(score) {
  /** @param {string} side */
  const sprig = (side) => picture("-80 -75 200 140", `sprig ${side}`, symbol("sprig"));
  const number = html("strong", { "data-score": score }, formatNumber(score));
  const unit = html("span", {}, t("points", { count: score }));
  return html(
    "div",
    { class: "rosette" },
    sprig("left"),
    html("p", {}, number, unit),
    sprig("right"),
  );
}

/** @param {Api.Game} game */
function breakdown({ score_parts: parts, target }) {
  if (parts.squirrel === 0 && target === null) return null;
  const terms = [
    `${t("result.pieces")} ${formatNumber(parts.pieces)}`,
    parts.squirrel !== 0 && `${t("squirrel")} ${formatChange(parts.squirrel)}`,
    target !== null && `${t("result.recipes")} ${formatChange(parts.recipes)}`,
    target !== null && t("result.target", { target }),
  ];
  return terms.filter(Boolean).join(" · ");
}

/**
 * @param {Api.Game} game
 * @param {number} standard
 */
function againstTheStandard({ score, points, ranked }, standard) {
  const way = score === standard ? "level" : score > standard ? "above" : "below";
  const words = t(`result.${way}`, { gap: Math.abs(score - standard), standard });
  const earned = ranked && points !== null && ` · ${t("rating.points", { count: points })}`;
  return html("p", { class: "against" }, html("b", {}, words), earned);
}

/**
 * @param {Api.Game} game
 * @param {Api.Standings | null} standings Of a daily game that counts.
 * @param {string} today
 */
function standing({ standing, date }, standings, today) {
  const { month_rating: now = null, month_rating_before_today: before = null } = standings ?? {};
  const change = date === today && now !== null && before !== null ? now - before : null;
  const label = change === null ? "" : ` (${formatChange(Math.round(10 * change) / 10 || 0)})`;
  const percentile = standings ? null : standing?.percentile;
  return figures([
    standings && [t("stats.streak"), standings.streak],
    now !== null && [t("rating.month") + label, formatRating(now)],
    standing && [t("rank"), t("result.rank", { rank: standing.rank, players: standing.players })],
    percentile != null && [t("result.ahead"), t("percent", { number: Math.floor(percentile) })],
  ]);
}

/**
 * @param {Api.Game} game
 * @param {ContestKey} key
 * @param {readonly {score: number, players: number}[]} scores
 */
function everyone({ score, ranked }, key, scores) {
  return [
    html("h2", {}, t("result.field")),
    distributionChart(scores, score, ranked),
    !ranked && remark(t("chart.uncounted.text")),
    html("a", { class: "more", href: leaderboardLink(key), "data-key": "whole" }, t("board.whole")),
  ];
}

/**
 * A first game is played under a made-up name, so this is the moment to offer a better one.
 * @param {{name: string, name_locked: boolean | null}} me
 */
function byline({ name, name_locked }) {
  const rename = !name_locked && html("a", { href: linkTo("account") }, t("result.rename"));
  return remark(t("result.name", { name }), " ", rename);
}

/** @param {Api.Game} game */
function caveat({ mode, ranked, seed, voided }) {
  if (voided) return html("p", { class: "voided" }, t("outcome.voided.text"));
  if (mode === "practice") return remark(t("result.practice"));
  if (mode === "free") return seed && remark(t("result.seed"), " ", html("code", {}, seed));
  return !ranked && remark(t("result.late"));
}

/** @param {Api.Game} game */
function finalGrove(game) {
  const board = createBoard();
  board.show(game);
  board.camera.glideTo(padded(extent(game), 0.45));
  const survey = html("div", { class: "unseen" }, surveyGrove(game.grove));
  return html("div", { class: "grove-view keepsake" }, board.element, survey);
}

/**
 * @param {Api.Game} game
 * @param {{date: string, closes_at: string}} day Today.
 * @param {AbortSignal} shown
 * @param {AbortSignal} signal
 */
function whatNext(game, day, shown, signal) {
  const variant = variantOf(game.variant);
  const free = button(t("result.again"), () => startGame({ mode: "free", variant }, signal));
  const daily =
    game.mode === "daily" && game.date === day.date
      ? html("p", {}, html("span", {}, t("home.next")), countdown(day.closes_at, shown))
      : linkButton(t("result.today"), linkTo(""));
  return [daily, free];
}
