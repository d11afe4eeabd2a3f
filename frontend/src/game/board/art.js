// Composes the symbols of art.svg into cells, cards and pieces.

import { svg } from "../core/dom.js";

/** @import { Area, Point } from "./geometry.js" */
/** @import { Attributes, Child } from "../core/dom.js" */

/** A cell's side in the drawing's units. */
export const CELL = 100;

/** Where a die's pips are, as places 0 to 8 of a square of three by three. */
const PIPS = new Map([
  [2, [2, 6]],
  [3, [2, 4, 6]],
  [4, [0, 2, 6, 8]],
  [5, [0, 2, 4, 6, 8]],
  [6, [0, 2, 3, 5, 6, 8]],
]);

/**
 * @param {string} name
 * @param {number} [x]
 * @param {number} [y]
 * @param {number} [scale]
 */
export function symbol(name, x = 0, y = 0, scale = 1) {
  return svg("use", { href: `#${name}`, transform: `translate(${x} ${y}) scale(${scale})` });
}

/**
 * Puts a drawing in the middle of a cell.
 * @param {Point} cell
 * @param {...Child} drawing
 */
export function onCell({ x, y }, ...drawing) {
  return svg("g", { transform: `translate(${(x + 0.5) * CELL} ${(y + 0.5) * CELL})` }, ...drawing);
}

/**
 * @param {Area} area
 * @param {Attributes} attributes
 * @param {number} [inset]
 */
export function drawArea({ x, y, width, height }, attributes, inset = 0) {
  return svg("rect", {
    x: x * CELL + inset,
    y: y * CELL + inset,
    width: width * CELL - 2 * inset,
    height: height * CELL - 2 * inset,
    rx: 14 - inset / 2,
    ...attributes,
  });
}

/** @param {Api.Fruit | null} fruit */
export function drawGround(fruit) {
  const square = { x: -46, y: -46, width: 92, height: 92, rx: 11 };
  return svg("rect", { class: `ground ${fruit ?? "glade"}`, ...square });
}

/** @param {Api.Face} face */
export function drawFace({ fruit, count }) {
  const ground = drawGround(fruit);
  if (!fruit) return svg("g", {}, ground, symbol("glade"));
  const crop =
    count === 1
      ? [symbol(fruit, 0, -5, 1.15)]
      : [symbol(fruit, 14, -17, 0.95), symbol(fruit, -14, 6, 0.95)];
  return svg("g", { class: fruit }, ground, symbol("tree"), crop);
}

/**
 * The card itself, under its faces. Its shadow is two flat shapes, as a filter would be slow.
 * @param {Area} area
 */
export function drawCardStock(area) {
  return [
    drawArea(area, { class: "card-shadow", transform: "translate(0 5)" }, -6),
    drawArea(area, { class: "card-shadow", transform: "translate(0 3)" }, -2),
    drawArea(area, { class: "card-stock" }),
  ];
}

/**
 * A whole card, with its top left corner at (0, 0).
 * @param {readonly (readonly Api.Face[])[]} rows
 */
export function drawCard(rows) {
  const area = { x: 0, y: 0, width: rows[0]?.length ?? 0, height: rows.length };
  const faces = rows.flatMap((row, y) => row.map((face, x) => onCell({ x, y }, drawFace(face))));
  return svg("g", {}, drawCardStock(area), faces);
}

/**
 * Each piece carries its fruit, so that none is known by colour alone.
 * @param {Api.Piece} piece
 */
export function drawPiece({ kind, fruit, value }) {
  /** @param {number} y */
  const number = (y) => svg("text", { class: "piece-value", y }, value);
  const heap = [symbol(fruit, -11, -13, 0.62), symbol(fruit, 11, -14, 0.62)];
  const pips = PIPS.get(value);
  let parts;
  if (kind === "wheelbarrow") {
    const plate = svg("circle", { class: "piece-plate", r: 44 });
    const load = [symbol(fruit, -19, -19, 0.7), symbol(fruit, 11, -20, 0.7)];
    parts = [plate, load, symbol(fruit, -4, -27, 0.7), symbol("wheelbarrow"), number(15)];
  } else if (pips) {
    const dots = pips.map((place) =>
      svg("circle", {
        class: "pip",
        cx: (place % 3) * 15 - 15,
        cy: Math.floor(place / 3) * 15 - 17,
        r: 5.8,
      }),
    );
    parts = [symbol("die"), dots, symbol(fruit, 31, 31, 0.62)];
  } else {
    parts = [symbol("die"), heap, symbol("basket"), number(20)];
  }
  const drawing = svg("g", { transform: kind === "wheelbarrow" ? null : "scale(1.08)" }, ...parts);
  return svg("g", { class: `piece ${fruit}` }, drawing);
}

export function drawSquirrel() {
  const plate = svg("circle", { class: "piece-plate", r: 44 });
  return svg("g", { class: "piece glade" }, plate, symbol("squirrel", 0, 0, 0.95));
}

/**
 * A drawing as a picture of its own, hidden from screen readers: the text beside it speaks.
 * @param {string} viewBox
 * @param {string} className
 * @param {...Child} drawing
 */
export function picture(viewBox, className, ...drawing) {
  return svg("svg", { viewBox, class: className, "aria-hidden": true }, ...drawing);
}

/**
 * A drawing the size of one cell, as a picture.
 * @param {...Child} drawing
 */
export function emblem(...drawing) {
  return picture("-50 -50 100 100", "emblem", ...drawing);
}
