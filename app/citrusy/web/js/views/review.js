// A game turn by turn, with what each turn cost; and a contest's best line.

import { call } from "../api/client.js";
import {
  contestOf,
  isAnothers,
  leaderboardLink,
  loadContest,
  loadParLine,
  variantOf,
} from "../api/contests.js";
import { linkTo } from "../core/address.js";
import { fill, html } from "../core/dom.js";
import { costChart } from "../results/charts.js";
import { createViewer } from "../results/viewer.js";
import { describeError, describeMode } from "../texts/describe.js";
import { formatDate, t } from "../texts/translate.js";
import { actions, button, figures, linkButton, panel, remark } from "../widgets/controls.js";
import { afterwards } from "../widgets/entrance.js";

/** @import { View } from "../core/router.js" */

/** @type {View} */
export async function reviewView({ id, signal }) {
  const input = { path: { id }, signal };
  const [game, { positions }] = await Promise.all([
    call("get", "/v1/games/{id}", input),
    call("get", "/v1/games/{id}/positions", input),
  ]);
  const key = contestOf(game);
  const contest = key && (await loadContest(key, signal));
  const findings = html(
    "div",
    { class: "stack" },
    html("p", { class: "thinking" }, t("review.wait")),
  );
  /** @type {Api.Analysis | null} */
  let analysis = null;
  let turn = 0;

  const viewer = createViewer({ positions, moves: game.moves }, signal, (step) => {
    turn = step;
    showFindings();
  });

  function showFindings(suggesting = false) {
    if (!analysis) return;
    const review = analysis.turns.find((each) => each.turn === turn);
    const better = review?.lost ? review.best_move : null;
    function toggle() {
      if (suggesting || !better) return viewer.goTo(turn);
      viewer.suggest(better);
      showFindings(true);
    }
    const label = t(suggesting ? "review.played" : "review.better");
    fill(
      findings,
      costChart(analysis.turns, turn, viewer.goTo),
      html("p", { class: "finding" }, finding(review)),
      better && button(label, toggle, { "data-key": "better" }),
      review && review.lost > 0 && !better && remark(t("review.secret")),
      figures([
        [t("score"), game.score],
        [t("review.best"), analysis.par],
      ]),
    );
  }

  call("get", "/v1/games/{id}/analysis", { ...input, quiet: true }).then(
    (answer) => {
      analysis = answer;
      showFindings();
    },
    (error) => fill(findings, remark(describeError(error))),
  );
  viewer.goTo(game.moves.length);

  const links = actions(
    !isAnothers(game, contest) && linkButton(t("review.result"), linkTo(`game/${id}`)),
    key && contest?.final && linkButton(t("par.line"), linkTo("par", key)),
  );
  const aside = html("div", { class: "stack" }, panel(t("review.costs"), findings), links);
  const eyebrow = [describeMode(game), game.date && formatDate(game.date)].filter(Boolean);
  return screenOf(t("review"), eyebrow.join(" · "), viewer.element, aside);
}

/** @param {Api.TurnReview | undefined} review */
function finding(review) {
  if (!review) return t("review.choose");
  const { turn, lost } = review;
  return lost ? t("review.cost", { turn, count: lost }) : t("review.perfect", { turn });
}

/** @type {View} */
export async function parView({ options, signal }) {
  const challenge_id = options.get("challenge_id");
  const key = challenge_id
    ? { challenge_id }
    : { date: options.get("date") ?? "yesterday", variant: variantOf(options.get("variant")) };
  const [contest, line] = await Promise.all([loadContest(key, signal), loadParLine(key, signal)]);
  const viewer = createViewer(line, signal);
  viewer.goTo(0);

  const [practise] = afterwards(contest, key, signal);
  const aside = panel(
    t("par.title", { score: line.score }),
    html("p", {}, t("par.text")),
    actions(practise, linkButton(t("nav.leaderboard"), leaderboardLink(key))),
  );
  const eyebrow = "date" in contest ? formatDate(contest.date) : t("mode.challenge");
  return screenOf(t("par.line"), eyebrow, viewer.element, aside);
}

/**
 * @param {string} title
 * @param {string} eyebrow
 * @param {...HTMLElement} columns
 */
function screenOf(title, eyebrow, ...columns) {
  const header = html(
    "header",
    {},
    html("p", { class: "eyebrow" }, eyebrow),
    html("h1", {}, title),
  );
  const body = html("div", { class: "columns wide-left" }, columns);
  return { title, element: html("div", { class: "page" }, header, body) };
}
