// The end of a game.

import { keepStreakOffer } from "../account/keep-streak.js";
import { myProfile } from "../api/account.js";
import {
  contestOf,
  knownContest,
  leaderboardLink,
  loadContest,
  loadDistribution,
  variantOf,
} from "../api/contests.js";
import { startGame } from "../api/games.js";
import { today } from "../api/today.js";
import { picture, symbol } from "../board/art.js";
import { createBoard } from "../board/board.js";
import { padded } from "../board/geometry.js";
import { extent } from "../board/grove.js";
import { surveyGrove } from "../board/survey.js";
import { linkTo } from "../core/address.js";
import { fill, html } from "../core/dom.js";
import { sleep } from "../core/timing.js";
import { drawRecipes } from "../table/status.js";
import { describeMode } from "../texts/describe.js";
import { formatChange, formatDate, formatNumber, t } from "../texts/translate.js";
import { actions, button, figures, icon, linkButton, panel, remark } from "../widgets/controls.js";
import { countdown } from "../widgets/countdown.js";
import { report } from "../widgets/notices.js";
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
export async function resultScreen(game, { signal }) {
  if (otherPlayer(game)) {
    location.replace(linkTo(`review/${game.id}`));
    return { title: "", element: html("div") };
  }
  const key = contestOf(game);
  let [contest, distribution, me, day, keepStreak] = await Promise.all([
    key && knownContest(key, signal),
    key && loadDistribution(key, signal),
    game.ranked ? myProfile.known() : null,
    today(),
    game.ranked ? keepStreakOffer(signal) : null,
  ]);

  const numbers = html("div", { class: "stack" }, contest && standing(game, contest));
  /** @param {ContestKey} asked */
  async function awaitPar(asked) {
    for (let pause = 1_500; contest?.par === null; pause *= 1.5) {
      await sleep(pause, signal);
      contest = await loadContest(asked, signal);
      fill(numbers, standing(game, contest));
    }
  }
  if (key) awaitPar(key).catch(report);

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
    me ? byline(me) : caveat(game),
    actions(
      button([icon("share"), t("share")], () => share(shareText(game, contest)), {
        class: "button primary",
      }),
      linkButton([icon("chart"), t("review")], linkTo(`review/${game.id}`)),
    ),
  );
  const field =
    key &&
    distribution &&
    panel(
      t("result.field"),
      distributionChart(distribution.scores, game.score),
      html("a", { class: "more", href: leaderboardLink(key) }, t("board.whole")),
    );
  const columns = [
    html("div", { class: "stack" }, summary, keepStreak, whatNext(game, day, signal)),
    html("div", { class: "stack" }, field, finalGrove(game)),
  ];
  const element = html("div", { class: "page columns result" }, columns);
  return { title: verdict(game), element, focus: heading, dated: true };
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
 * @param {Api.Day | Api.Challenge} contest
 */
function standing({ standing, score }, { par }) {
  const percentile = standing?.percentile;
  const numbers = figures([
    [t("par"), par ?? "…"],
    standing && [t("rank"), t("result.rank", { rank: standing.rank, players: standing.players })],
    percentile != null && [t("result.ahead"), t("percent", { number: Math.floor(percentile) })],
  ]);
  return [numbers, par !== null && score > par && remark(t("result.beatsPar"))];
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
 * @param {Api.Day} day Today.
 * @param {AbortSignal} signal
 */
function whatNext(game, day, signal) {
  const variant = variantOf(game.variant);
  const free = button(t("result.again"), () => startGame({ mode: "free", variant }, signal));
  const daily =
    game.mode === "daily" && game.date === day.date
      ? html("p", {}, html("span", {}, t("home.next")), countdown(day.closes_at, signal))
      : linkButton(t("result.today"), linkTo(""));
  return html("div", { class: "panel what-next" }, daily, free);
}
