// A game turn by turn, with its luck and its mistakes; and a contest's best line.

import { call } from "../api/client.js";
import {
  contestOf,
  leaderboardLink,
  loadContest,
  loadParLine,
  variantOf,
} from "../api/contests.js";
import { myBlocks, nameOf } from "../community/blocks.js";
import { linkTo } from "../core/address.js";
import { fill, html } from "../core/dom.js";
import { createFindings, drawBestLine, drawSummary } from "../results/findings.js";
import { otherPlayer } from "../results/ownership.js";
import { createViewer } from "../results/viewer.js";
import { describeError, describeMode } from "../texts/describe.js";
import { formatDate, t } from "../texts/translate.js";
import { actions, button, linkButton, panel, remark } from "../widgets/controls.js";
import { afterwards } from "../widgets/entrance.js";

/** @import { Child } from "../core/dom.js" */
/** @import { View } from "../core/router.js" */

/** @type {View} */
export async function reviewView({ id, signal, reload }) {
  const input = { path: { id }, signal };
  const [game, { positions }] = await Promise.all([
    call("get", "/v1/games/{id}", input),
    call("get", "/v1/games/{id}/positions", input),
  ]);
  const key = contestOf(game);
  const other = otherPlayer(game);
  const [contest] = await Promise.all([key && loadContest(key, signal), other && myBlocks.known()]);

  /** @type {ReturnType<typeof createFindings> | null} */
  let findings = null;
  let step = other ? 0 : game.moves.length;
  const viewer = createViewer({ positions, moves: game.moves }, signal, (shown) => {
    step = shown;
    findings?.show(step);
  });
  viewer.goTo(step);

  const waiting = html("p", { class: "thinking" }, t("review.wait"));
  const summary = html("div", { class: "stack" }, drawSummary(game, null), waiting);
  const details = html("div", { class: "stack" });
  call("get", "/v1/games/{id}/analysis", { ...input, quiet: true }).then(
    (analysis) => {
      findings = createFindings(analysis, viewer);
      findings.show(step);
      fill(summary, drawSummary(game, analysis));
      fill(
        details,
        panel(t("review.costs"), findings.elements),
        drawBestLine(analysis, contest?.par),
      );
    },
    (error) => waiting.replaceWith(remark(describeError(error)), button(t("review.retry"), reload)),
  );

  const voided = game.voided && html("p", { class: "voided" }, t("outcome.voided.text"));
  const links = actions(
    !other && linkButton(t("review.result"), linkTo(`game/${id}`)),
    other && key && linkButton(t("nav.leaderboard"), leaderboardLink(key)),
    key && contest?.final && contest.par !== null && linkButton(t("par.line"), linkTo("par", key)),
  );
  return screenOf({
    title: other ? t("review.of", { name: nameOf(other) }) : t("review"),
    eyebrow: [describeMode(game), game.date && formatDate(game.date)].filter(Boolean).join(" · "),
    lead: html("section", { class: "panel overview" }, voided, summary),
    viewer: viewer.element,
    aside: [details, viewer.recipes, links],
  });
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
  const about = panel(
    t("par.title", { score: line.score }),
    html("p", {}, t("par.text")),
    actions(practise, linkButton(t("nav.leaderboard"), leaderboardLink(key))),
  );
  return screenOf({
    title: t("par.line"),
    eyebrow: "date" in contest ? formatDate(contest.date) : t("mode.challenge"),
    viewer: viewer.element,
    aside: [viewer.recipes, about],
  });
}

/** @param {{title: string, eyebrow: string, lead?: Child, viewer: Child, aside: Child}} parts */
function screenOf({ title, eyebrow, lead, viewer, aside }) {
  const header = html(
    "header",
    {},
    html("p", { class: "eyebrow" }, eyebrow),
    html("h1", {}, title),
  );
  const body = html(
    "div",
    { class: "replay" },
    lead,
    viewer,
    html("div", { class: "stack" }, aside),
  );
  return { title, element: html("div", { class: "page" }, header, body) };
}
