// The labels that say where a move's points come from. They add up to its change of the score.

import { svg } from "../core/dom.js";
import { formatChange } from "../texts/translate.js";
import { CELL, onCell, symbol } from "./art.js";
import { footprint, samePoint } from "./geometry.js";

/** @import { Placement } from "./geometry.js" */
/** @import { Scene } from "./grove.js" */

/** @param {Api.GroveCell} [cell] */
const worth = (cell) => (cell?.fruit && cell.piece ? cell.piece.value : 0);

/**
 * A label on each cell that gained or lost, and one under the card for the rest of the change,
 * which is the squirrel's toll and the recipes' points.
 * @param {Scene} before
 * @param {Pick<Scene, "grove" | "score">} after Its grove needs only the cells under the card.
 * @param {Placement} at
 */
export function drawChanges(before, after, at) {
  const changed = after.grove
    .map((cell) => {
      const earlier = before.grove.find((each) => samePoint(each, cell));
      return { cell, change: worth(cell) - worth(earlier) };
    })
    .filter(({ change }) => change !== 0);
  const labels = changed.map(({ cell, change }, order) =>
    onCell(cell, svg("g", { transform: "translate(-22 -46)" }, drawLabel(change, order))),
  );

  const rest = changed.reduce((sum, { change }) => sum - change, after.score - before.score);
  if (rest === 0) return labels;
  const causes = [
    ...([...before.grove, ...after.grove].some((cell) => cell.squirrel) ? ["squirrel"] : []),
    ...(before.recipes.length > 0 ? ["jar"] : []),
  ];
  const { x, y, width, height } = footprint(at);
  const transform = `translate(${(x + width / 2) * CELL} ${(y + height) * CELL + 4})`;
  return [...labels, svg("g", { transform }, drawLabel(rest, labels.length, causes))];
}

/**
 * @param {number} change
 * @param {number} order
 * @param {string[]} [symbols] Drawn before the number.
 */
function drawLabel(change, order, symbols = []) {
  const height = symbols.length > 0 ? 44 : 30;
  const width = 54 + 40 * symbols.length;
  return svg(
    "g",
    { class: change > 0 ? "change" : "change loss", "--order": order },
    svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: height / 2 }),
    symbols.flatMap((name, index) => {
      const x = 22 + 40 * index - width / 2;
      return [svg("circle", { cx: x, r: 18 }), symbol(name, x, 0, 0.4)];
    }),
    svg("text", { x: width / 2 - 27, y: 8 }, formatChange(change)),
  );
}
