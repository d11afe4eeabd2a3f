// Illustrations. They are drawings only: no game is behind them.

import { svg } from "../core/dom.js";
import {
  drawCard,
  drawFace,
  drawGround,
  drawPiece,
  drawSquirrel,
  onCell,
  picture,
  symbol,
} from "./art.js";

/** @import { Child } from "../core/dom.js" */

/** @type {Record<string, Api.Fruit>} */
const FRUITS = { O: "orange", Y: "lemon", G: "lime" };

/** @param {string} code Such as "O2" for two oranges, or ".." for a glade. */
const face = (code) => ({ fruit: FRUITS[code.charAt(0)] ?? null, count: Number(code[1]) || 0 });

/** @param {string} rows Such as "O2 O1/G1 Y2/Y1 ..". */
const sketchCard = (rows) => drawCard(rows.split("/").map((row) => row.split(" ").map(face)));

/**
 * @param {Api.Fruit} fruit
 * @param {number} value
 * @param {string} [kind]
 */
const sketchPiece = (fruit, value, kind = "die") => drawPiece({ kind, fruit, value });

/**
 * @param {string} transform
 * @param {...Child} drawing
 */
const moved = (transform, ...drawing) => svg("g", { transform }, ...drawing);

/** @param {(SVGElement | SVGElement[] | string)[]} terms Drawings of one cell, and signs between. */
function equation(...terms) {
  const drawn = terms.map((term, index) =>
    moved(
      `translate(${(index - (terms.length - 1) / 2) * 72} 0)`,
      typeof term === "string" ? svg("text", { class: "sign", y: 11 }, term) : term,
    ),
  );
  return picture("-220 -75 440 150", "lesson-picture", drawn);
}

/** @param {string} code */
const tile = (code) => drawFace(face(code));

/** The picture of each lesson in the guide. */
export const LESSONS = {
  overlap: () =>
    picture(
      "-220 -75 440 150",
      "lesson-picture",
      moved("translate(-112 -60) scale(.4)", sketchCard("G1 O2/Y1 O1/.. Y2")),
      moved("translate(-54 -44) rotate(-5) scale(.4)", sketchCard("O1 G2 ../Y2 Y1 G1")),
      moved("translate(104 0) scale(1.5)", symbol("icon-turn-right")),
    ),
  match: () =>
    equation(tile("O2"), "+", tile("O1"), "=", [drawGround("orange"), sketchPiece("orange", 3)]),
  grow: () =>
    equation(
      sketchPiece("lemon", 6),
      "→",
      sketchPiece("lemon", 10),
      "→",
      sketchPiece("lemon", 15, "wheelbarrow"),
    ),
  glade: () =>
    equation([drawGround("lime"), sketchPiece("lime", 4)], "+", tile(".."), "=", [
      drawGround(null),
      svg("g", { class: "resting" }, sketchPiece("lime", 4)),
    ]),
  squirrel: () => equation(tile("Y2"), "+", tile("G1"), "=", [drawGround("lime"), drawSquirrel()]),
  score: () =>
    equation(sketchPiece("orange", 5), "+", sketchPiece("lime", 10), "+", sketchPiece("lemon", 2)),
};

export function stillLife() {
  /** @param {[x: number, y: number, tree: Api.Fruit, piece: SVGElement][]} pieces */
  const laid = (...pieces) =>
    pieces.map(([x, y, tree, piece]) => onCell({ x, y }, drawGround(tree), piece));
  const rays = Array.from({ length: 18 }, (_, index) =>
    svg("path", { d: "M0 0-24-271a272 272 0 0 1 48 0z", transform: `rotate(${index * 20})` }),
  );
  return picture(
    "-340 -285 680 570",
    "still-life",
    svg("circle", { class: "sun", r: 272 }),
    svg("g", { class: "rays" }, rays),
    moved("translate(-215 -150) rotate(-155) scale(1.25 -1.25)", symbol("sprig")),
    moved("translate(205 175) rotate(20) scale(1.2)", symbol("sprig")),
    moved("rotate(-14) translate(-262 -175)", sketchCard("Y2 O1/G1 Y1/.. G2")),
    moved(
      "rotate(13) translate(62 -185)",
      sketchCard("G1 ../Y2 O2/O1 G2"),
      laid([1, 0, "lemon", drawSquirrel()], [1, 2, "lime", sketchPiece("lime", 4)]),
    ),
    moved(
      "rotate(-1) translate(-100 -135)",
      sketchCard("O2 Y1/G2 O1/Y2 .."),
      laid([1, 1, "orange", sketchPiece("orange", 10)], [0, 2, "lemon", sketchPiece("lemon", 5)]),
    ),
    symbol("lemon", -175, 208, 2.2),
    symbol("orange", -95, 228, 2.2),
    symbol("lime", 130, 222, 2),
  );
}
