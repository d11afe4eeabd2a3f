import { html } from "../core/dom.js";
import { formatChange, formatNumber, t } from "../texts/translate.js";

const MOST_BARS = 14;

/**
 * How many players made each score, with the bar of the player's score marked.
 * @param {readonly {score: number, players: number}[]} scores
 * @param {number} mine
 * @param {boolean} counted Whether the player is among them.
 */
export function distributionChart(scores, mine, counted) {
  const label = counted ? t("you") : t("chart.uncounted");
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
      { class: isMine && (counted ? "mine" : "beside"), title: words },
      bar(count / tallest, isMine ? label : "", formatNumber(from)),
      html("span", { class: "unseen" }, words, isMine && ` (${label})`),
    );
  });
  return html("ol", { class: "chart" }, bars);
}

/**
 * Each turn's luck and mistake, as two bars on one axis. Each turn is a button that leads to it.
 * @param {readonly import("./findings.js").Turn[]} turns
 * @param {number} current
 * @param {(turn: number) => void} onChoose
 */
export function turnChart(turns, current, onChoose) {
  const top = Math.max(1, ...turns.map(({ luck }) => luck));
  const bottom = Math.max(3, ...turns.flatMap(({ luck, mistake }) => [-luck, mistake]));
  /**
   * @param {"luck" | "mistake"} kind
   * @param {number} points
   */
  const column = (kind, points) =>
    html("i", {
      class: kind,
      "--from": (top - Math.max(0, points)) / (top + bottom),
      "--length": Math.abs(points) / (top + bottom),
    });
  const items = turns.map(({ turn, luck, mistake }) => {
    const drawn = html(
      "span",
      { "aria-hidden": true },
      html("b", { class: "luck" }, luck !== 0 && formatChange(luck)),
      html("span", { class: "axis" }, column("luck", luck), column("mistake", -mistake)),
      html("b", { class: "mistake" }, mistake !== 0 && formatChange(-mistake)),
      html("small", {}, turn),
    );
    const words = t("chart.turn", { turn, luck: formatChange(luck), mistake });
    const attributes = {
      type: "button",
      "aria-pressed": turn === current,
      "data-key": `turn-${turn}`,
      onclick: () => onChoose(turn),
    };
    const spoken = html("span", { class: "unseen" }, words);
    return html("li", {}, html("button", attributes, drawn, spoken));
  });
  return html("ol", { class: "chart costs", "--zero": top / (top + bottom) }, items);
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
