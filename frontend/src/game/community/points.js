// How a daily game's points are shown: as a fruit, which ripens with them.

import { html } from "../core/dom.js";
import { t } from "../texts/translate.js";

/** What a game has that scores the day's standard. */
export const STANDARD_POINTS = 50;
const NEAR = 5;

/** @param {number} points */
export function fruitOf(points) {
  if (Math.abs(points - STANDARD_POINTS) < NEAR) return "lemon";
  return points > STANDARD_POINTS ? "orange" : "lime";
}

export function fruitLegend() {
  const fruits = /** @type {const} */ (["lime", "lemon", "orange"]);
  const keys = fruits.map((fruit) => html("span", { class: fruit }, t(`ripeness.${fruit}`)));
  return html("p", { class: "legend ripeness" }, keys);
}
