// A game turn by turn, with its luck and its mistakes or beside the reader's own; and a contest's best line.

import { call } from "../api/client.js";
import {
  contestOf,
  leaderboardLink,
  loadContest,
  loadParLine,
  variantOf,
} from "../api/contests.js";
import { live, PACE } from "../api/live.js";
import { myBlocks, nameOf } from "../community/blocks.js";
import { playerLink } from "../community/names.js";
import { linkTo } from "../core/address.js";
import { fill, html } from "../core/dom.js";
import { showTitle } from "../core/router.js";
import { createFindings, drawBestLine, drawSummary } from "../results/findings.js";
import { otherPlayer } from "../results/ownership.js";
import { createComparison, createViewer } from "../results/viewer.js";
import { describeError, describeMode } from "../texts/describe.js";
import { formatDate, t } from "../texts/translate.js";
import { actions, button, linkButton, panel, remark } from "../widgets/controls.js";
import { afterwards } from "../widgets/entrance.js";

/** @import { Child } from "../core/dom.js" */
/** @import { View } from "../core/router.js" */

/** @type {View} */
export async function reviewView(visit) {
  const { id, options, signal } = visit;
  const line = await loadLine(id, signal);
  const key = contestOf(line.game);
  const [contest] = await Promise.all([key && loadContest(key, signal), myBlocks.known()]);
  const heading = html("h1");
  const links = actions();
  const mine = otherPlayer(line.game) && contest?.my_game;
  const body =
    mine?.status === "finished" && !options.has("alone")
      ? comparison(await loadLine(mine.id, signal), line, links, signal)
      : review(line, links, visit);

  await live(visit, {
    ask: async (again) => {
      const loadGame = () => call("get", "/v1/games/{id}", { path: { id }, signal });
      const both = () => Promise.all([loadGame(), key && loadContest(key, signal)]);
      const [game, now] = again ? await both() : [line.game, contest];
      const { player, voided } = game;
      return { player, voided, final: now?.final ?? true, par: now?.par ?? null };
    },
    pace: ({ final, par }) => (!key ? PACE.never : final && par !== null ? PACE.slow : PACE.usual),
    draw(state) {
      const other = otherPlayer(state);
      const title = body.draw(state, other ? nameOf(other) : null);
      showTitle(title);
      fill(heading, title);
      fill(
        links,
        !other && linkButton(t("review.result"), linkTo(`game/${id}`)),
        other && key && linkButton(t("nav.leaderboard"), leaderboardLink(key)),
        body.isComparison &&
          state.final &&
          linkButton(t("review"), linkTo(`review/${id}`, { alone: "yes" })),
        key && state.final && state.par !== null && linkButton(t("par.line"), linkTo("par", key)),
      );
    },
  });
  const { date } = line.game;
  const eyebrow = [describeMode(line.game), date && formatDate(date)].filter(Boolean).join(" · ");
  return screenOf(heading, eyebrow, body.element);
}

/** @typedef {Awaited<ReturnType<typeof loadLine>>} GameLine */
/** @typedef {Pick<Api.Game, "player" | "voided"> & {final: boolean, par: number | null}} State */

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function loadLine(id, signal) {
  const input = { path: { id }, signal };
  const [game, { positions }] = await Promise.all([
    call("get", "/v1/games/{id}", input),
    call("get", "/v1/games/{id}/positions", input),
  ]);
  return { game, positions, moves: game.moves };
}

/**
 * @param {GameLine} mine
 * @param {GameLine} theirs
 * @param {HTMLElement} links
 * @param {AbortSignal} signal
 */
function comparison(mine, theirs, links, signal) {
  const heading = html("h2");
  const lines = [
    { ...mine, heading: html("h2", {}, t("you")) },
    { ...theirs, heading },
  ];
  return {
    isComparison: true,
    element: html("div", { class: "stack" }, createComparison(lines, signal), links),
    /**
     * @param {State} state
     * @param {string | null} name
     */
    draw({ player }, name) {
      fill(heading, player && playerLink(player, "comparison", theirs.game.variant));
      return t("review.beside", { name: name ?? "" });
    },
  };
}

/**
 * @param {GameLine} line
 * @param {HTMLElement} links
 * @param {import("../core/router.js").Visit} visit
 */
function review(line, links, { id, signal, reload }) {
  const { game } = line;
  /** @type {ReturnType<typeof createFindings> | null} */
  let findings = null;
  let step = otherPlayer(game) ? 0 : game.moves.length;
  const viewer = createViewer(line, signal, (shown) => {
    step = shown;
    findings?.show(step);
  });
  viewer.goTo(step);

  const voided = html("p", { class: "voided" });
  const waiting = html("p", { class: "thinking" }, t("review.wait"));
  const summary = html("div", { class: "stack" }, drawSummary(game, null), waiting);
  const details = html("div", { class: "stack" });
  let analysedAt = "";

  /** @param {State} state An analysis says more once the deal is public, or its par is known. */
  async function analyse({ final, par }) {
    const stage = `${final} ${par}`;
    if (stage === analysedAt) return;
    analysedAt = stage;
    const input = { path: { id }, quiet: true, signal };
    const analysis = await call("get", "/v1/games/{id}/analysis", input);
    if (stage !== analysedAt) return;
    findings = createFindings(analysis, game.moves, viewer);
    findings.show(step);
    fill(summary, drawSummary(game, analysis, par));
    fill(details, panel(t("review.costs"), findings.elements), drawBestLine(analysis, par));
  }

  const lead = html("section", { class: "panel overview" }, voided, summary);
  return {
    isComparison: false,
    element: replay(viewer.element, [details, viewer.recipes, links], lead),
    /**
     * @param {State} state
     * @param {string | null} name
     */
    draw(state, name) {
      fill(voided, state.voided && t("outcome.voided.text"));
      analyse(state).catch((error) =>
        waiting.replaceWith(remark(describeError(error)), button(t("review.retry"), reload)),
      );
      return name ? t("review.of", { name }) : t("review");
    },
  };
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
  const eyebrow = "date" in contest ? formatDate(contest.date) : t("mode.challenge");
  const body = replay(viewer.element, [viewer.recipes, about]);
  return screenOf(html("h1", {}, t("par.line")), eyebrow, body);
}

/**
 * @param {Child} viewer
 * @param {Child} aside
 * @param {Child} [lead]
 */
function replay(viewer, aside, lead) {
  return html("div", { class: "replay" }, lead, viewer, html("div", { class: "stack" }, aside));
}

/**
 * @param {HTMLElement} heading
 * @param {string} eyebrow
 * @param {HTMLElement} body
 */
function screenOf(heading, eyebrow, body) {
  const header = html("header", {}, html("p", { class: "eyebrow" }, eyebrow), heading);
  return { title: heading.textContent, element: html("div", { class: "page" }, header, body) };
}
