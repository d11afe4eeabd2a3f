import { html } from "../core/dom.js";
import { formatChange, formatNumber, t } from "../texts/translate.js";

const MOST_BARS = 14;

/**
 * How many players made each score, with the player's own bar marked.
 * @param {readonly {score: number, players: number}[]} scores
 * @param {number} mine
 */
export function distributionChart(scores, mine) {
  const all = [mine, ...scores.map(({ score }) => score)];
  const [lowest, highest] = [Math.min(...all), Math.max(...all)];
  const step = 5 * Math.ceil((highest - lowest + 6) / (5 * MOST_BARS));
  /** @param {number} score */
  const binOf = (score) => Math.floor(score / step);
  const spare = Math.ceil(Math.max(0, 7 - (binOf(highest) - binOf(lowest) + 1)) / 2);
  const first = Math.max(binOf(lowest) - spare, Math.min(0, binOf(lowest)));
  const length = Math.max(7, binOf(highest) - first + 1);

  const bins = Array.from({ length }, (_, index) => {
    const within = scores.filter(({ score }) => binOf(score) === first + index);
    const count = within.reduce((sum, { players }) => sum + players, 0);
    return { from: (first + index) * step, count };
  });
  const tallest = Math.max(1, ...bins.map(({ count }) => count));
  const bars = bins.map(({ from, count }) => {
    const isMine = binOf(mine) === binOf(from);
    const words = t("chart.bin", { from, to: from + step - 1, count });
    return html(
      "li",
      { class: isMine && "mine", title: words },
      bar(count / tallest, isMine ? t("you") : "", formatNumber(from)),
      html("span", { class: "unseen" }, words, isMine && ` (${t("you")})`),
    );
  });
  return html("ol", { class: "chart" }, bars);
}

/**
 * What each turn cost. Each bar is a button that leads to its turn.
 * @param {readonly Api.TurnReview[]} turns
 * @param {number} current
 * @param {(turn: number) => void} onChoose
 */
export function costChart(turns, current, onChoose) {
  const worst = Math.max(4, ...turns.map(({ lost }) => lost));
  const bars = turns.map(({ turn, lost }) => {
    const attributes = {
      type: "button",
      class: lost ? "costly" : "perfect",

      "aria-pressed": turn === current,
      "data-key": `turn-${turn}`,
      onclick: () => onChoose(turn),
    };
    const drawn = bar(lost / worst, lost ? formatChange(-lost) : "✓", String(turn));
    const words = html("span", { class: "unseen" }, t("chart.turn", { turn, count: lost }));
    return html("li", {}, html("button", attributes, drawn, words));
  });
  return html("ol", { class: "chart costs" }, bars);
}

/**
 * @param {number} height From 0 to 1.
 * @param {string} above
 * @param {string} below
 */
function bar(height, above, below) {
  const parts = [html("b", {}, above), html("i", { "--height": height }), html("small", {}, below)];
  return html("span", { class: "bar", "aria-hidden": true }, parts);
}
