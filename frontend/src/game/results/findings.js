// What an analysis found, in plain words: for the whole game, and turn by turn.

import { fill, html } from "../core/dom.js";
import { formatChange, t } from "../texts/translate.js";
import { actions, button, figures, remark } from "../widgets/controls.js";
import { turnChart } from "./charts.js";

/** @typedef {ReturnType<typeof turnsOf>[number]} Turn */

/** Luck or a mistake of fewer points is not worth a word in the summary. */
const NOTABLE = 1;

/**
 * Words and bars go by the figure as it is shown. It is never minus zero.
 * @param {number | null} points
 */
const rounded = (points) => Math.round((points ?? 0) * 10) / 10 || 0;

/** @param {number} points */
const amount = (points) => t("review.points", { count: Math.abs(points) });

/** @param {Api.Analysis} analysis */
function turnsOf({ turns }) {
  return turns.map((turn) => ({
    ...turn,
    luck: rounded(turn.luck),
    mistake: rounded(turn.mistake),
  }));
}

/**
 * @param {Api.Game} game
 * @param {Api.Analysis | null} analysis Null until it has come.
 * @param {number | null} [par] The contest's.
 */
export function drawSummary({ score }, analysis, par) {
  const luck = analysis && rounded(analysis.luck);
  const numbers = figures([
    [t("score"), score],
    [t("review.luck"), luck === null ? "…" : formatChange(luck)],
    [t("review.skill"), luck === null ? "…" : score - luck],
    par != null && [t("par"), par],
  ]);
  if (!analysis || luck === null) return numbers;

  const fortune = Math.abs(luck) < NOTABLE ? "even" : luck > 0 ? "good" : "bad";
  const worst = turnsOf(analysis).reduce((one, next) => (next.mistake > one.mistake ? next : one));
  const sentences = [
    t(`review.luck.${fortune}`, { points: amount(luck) }),
    t(score < luck ? "review.skill.below" : "review.skill.text", { points: amount(score - luck) }),
    score - luck > (par ?? analysis.par) && t("review.skill.abovePar"),
    worst.mistake < NOTABLE ? t("review.sound") : t("review.worst", { turn: worst.turn }),
  ];
  return [numbers, html("p", {}, sentences.filter(Boolean).join(" "))];
}

/**
 * The chart of the turns, and what there is to say of the chosen one. Whatever rests on knowing
 * the pile is left out while the deal is secret, since it would help a friend who has yet to play.
 * @param {Api.Analysis} analysis
 * @param {readonly Api.PlayedMove[]} played
 * @param {{goTo: (turn: number) => void, suggest: (move: Api.LegalMove) => void}} viewer
 */
export function createFindings(analysis, played, viewer) {
  const turns = turnsOf(analysis);
  const words = html("p", { class: "finding", "aria-live": "polite" });
  const [chart, choices] = [html("div"), html("div", { class: "stack" })];
  const legend = html(
    "p",
    { class: "legend", "aria-hidden": true },
    html("span", { class: "luck" }, t("review.luck")),
    html("span", { class: "mistake" }, t("review.mistake")),
  );

  /** @param {number} step */
  function show(step) {
    const turn = turns.find((each) => each.turn === step);
    fill(chart, turnChart(turns, step, viewer.goTo), legend);
    fill(words, turn ? describeTurn(turn) : t("review.choose"));
    if (turn) offerMoves(turn, null);
    else fill(choices);
  }

  /**
   * @param {Turn} turn
   * @param {"better" | "hindsight" | null} shown
   */
  function offerMoves(turn, shown) {
    /**
     * @param {"better" | "hindsight"} kind
     * @param {Api.LegalMove} move
     */
    function toggle(kind, move) {
      function act() {
        if (shown === kind) return viewer.goTo(turn.turn);
        viewer.suggest(move);
        offerMoves(turn, kind);
      }
      const label = t(shown === kind ? "review.played" : `review.${kind}`);
      const gap = (played[turn.turn - 1]?.score ?? 0) - (move.preview?.score ?? Infinity);
      const reason = shown === kind && gap > 0 && t("review.later", { points: amount(gap) });
      const toggler = actions(button(label, act, { "data-key": kind }));
      return html("div", { class: "stack" }, toggler, reason && remark(reason));
    }
    const { mistake, blind_move, lost, best_move } = turn;
    const offeredAlready = mistake > 0 && JSON.stringify(best_move) === JSON.stringify(blind_move);
    fill(
      choices,
      mistake > 0 && (blind_move ? toggle("better", blind_move) : remark(t("review.secret"))),
      lost > 0 &&
        best_move &&
        !offeredAlready && [
          remark(t("review.lost", { points: amount(lost) })),
          toggle("hindsight", best_move),
        ],
    );
  }
  return { elements: [chart, words, choices], show };
}

/** @param {Turn} turn */
function describeTurn({ turn, mistake, luck }) {
  const move = t(mistake > 0 ? "review.cost" : "review.perfect", { turn, points: amount(mistake) });
  if (luck === 0) return move;
  return `${move} ${t(luck > 0 ? "review.draw.good" : "review.draw.bad", { points: amount(luck) })}`;
}

/**
 * The best score found for the deal. It is held back while the deal is secret.
 * @param {Api.Analysis} analysis
 * @param {number | null | undefined} par The contest's.
 */
export function drawBestLine(analysis, par) {
  if (analysis.turns.every(({ best_move }) => best_move === null)) return null;
  const beatsPar = par != null && analysis.par > par;
  return remark(
    t("review.best", { points: amount(analysis.par) }),
    beatsPar && ` ${t("review.beatsPar", { par })}`,
  );
}
