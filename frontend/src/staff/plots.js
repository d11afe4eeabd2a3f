// Line plots. The drawing stretches to any width, while its labels are text and keep their size.

import { html, svg } from "../game/core/dom.js";

/** @typedef {{name: string, values: readonly (number | null)[], dotsOnly?: boolean}} Series */
/**
 * @typedef {object} Scale
 * @property {number[]} ticks Evenly spaced, from the bottom to the top.
 * @property {(value: number) => number} height From 0 to 1.
 * @property {(value: number) => string} text
 */

const MOST_STEPS = 5;
/** Beyond this many points, dots would hide their line. */
const MOST_DOTS = 100;

/**
 * From zero to a round number.
 * @param {readonly Series[]} series
 * @param {string} [unit]
 * @returns {Scale}
 */
export function linearScale(series, unit = "") {
  const most = Math.max(1, ...valuesOf(series));
  const power = 10 ** Math.max(0, Math.floor(Math.log10(most / MOST_STEPS)));
  const step = power * ([1, 2, 5].find((times) => times * power * MOST_STEPS >= most) ?? 10);
  const steps = Math.ceil(most / step);
  return {
    ticks: Array.from({ length: steps + 1 }, (_, index) => index * step),
    height: (value) => value / (steps * step),
    text: (value) => Math.round(value).toLocaleString("en") + unit,
  };
}

/**
 * In powers of ten.
 * @param {readonly Series[]} series
 * @param {number} atLeast A value that it must reach.
 * @param {Scale["text"]} text
 * @returns {Scale}
 */
export function logarithmicScale(series, atLeast, text) {
  const powers = [1, atLeast, ...valuesOf(series)].map(Math.log10);
  const [lowest, highest] = [Math.floor(Math.min(...powers)), Math.ceil(Math.max(...powers))];
  const step = Math.ceil((highest - lowest) / MOST_STEPS);
  const steps = Math.ceil((highest - lowest) / step);
  return {
    ticks: Array.from({ length: steps + 1 }, (_, index) => 10 ** (lowest + index * step)),
    height: (value) => (Math.log10(value) - lowest) / (steps * step),
    text,
  };
}

/** @param {readonly Series[]} series */
const valuesOf = (series) => series.flatMap(({ values }) => values).filter((v) => v !== null);

/**
 * Screen readers get only its title, so put the numbers beside it.
 * @param {object} plot
 * @param {string} plot.title
 * @param {readonly string[]} plot.labels One for each place along the bottom.
 * @param {readonly Series[]} plot.series
 * @param {Scale} plot.scale
 * @param {{name: string, value: number}} [plot.limit] A level to draw across it.
 */
export function linePlot({ title, labels, series, scale, limit }) {
  /** @param {number} index */
  const x = (index) => (labels.length > 1 ? (100 * index) / (labels.length - 1) : 50);
  /** @param {number} value */
  const y = (value) => 100 - 100 * scale.height(value);
  /**
   * @param {number} value
   * @param {string} style
   */
  const level = (value, style) => svg("path", { class: style, d: `M0 ${y(value)}H100` });

  const lines = series.map(({ name, values, dotsOnly }, order) => {
    const points = values.flatMap((value, index) =>
      value === null ? [] : { at: `${x(index)} ${y(value)}`, value, index },
    );
    const strokes = points.map(({ at, index }) => (values[index - 1] == null ? "M" : "L") + at);
    const dots = points.map(({ at, value, index }) => {
      const hint = svg("title", {}, `${labels[index]}. ${name}: ${scale.text(value)}`);
      return svg("path", { class: "dot", d: `M${at}h0` }, hint);
    });
    const line = !dotsOnly && svg("path", { d: strokes.join("") });
    const dotted = dotsOnly || labels.length <= MOST_DOTS;
    return svg("g", { class: `series series-${order}` }, line, dotted && dots);
  });
  const drawing = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    scale.ticks.map((tick) => level(tick, "rule")),
    limit && level(limit.value, "limit"),
    lines,
  );

  /** @param {string | undefined} text */
  const span = (text) => html("span", {}, text);
  const ticks = html("div", { class: "ticks" }, scale.ticks.map(scale.text).map(span));
  const ends = html("div", { class: "ends" }, [...new Set([labels[0], labels.at(-1)])].map(span));
  const legend = html(
    "div",
    { class: "plot-legend" },
    series.map(({ name }, order) => html("span", { class: `series-${order}` }, name)),
    limit && html("span", { class: "limit" }, limit.name),
  );
  const attributes = { class: "plot", role: "img", "aria-label": title };
  return html("div", attributes, ticks, drawing, ends, legend);
}
