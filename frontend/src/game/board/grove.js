// Draws a grove, and what the server says that a move does to it.

import { assign, svg } from "../core/dom.js";
import { drawCardStock, drawFace, drawGround, drawPiece, drawSquirrel, onCell } from "./art.js";
import { contains, enclosing, footprint, samePoint } from "./geometry.js";

/** @import { Placement } from "./geometry.js" */

/**
 * @typedef {object} Scene
 * @property {readonly Api.GroveCell[]} grove
 * @property {readonly Placement[]} moves Those that led to it, for the edges of their cards.
 * @property {number} score
 * @property {readonly Api.Recipe[]} recipes
 */

/** @param {Pick<Scene, "moves">} scene */
function cardAreas({ moves }) {
  return [footprint({ x: 0, y: 0, rotation: 0 }), ...moves.map(footprint)];
}

/** @param {Pick<Scene, "moves">} scene */
export function extent(scene) {
  return enclosing(cardAreas(scene));
}

/**
 * The cards, bottom first, each with those of its faces that still show.
 * @param {Scene} scene
 */
export function drawCards(scene) {
  const areas = cardAreas(scene);
  return areas.map((area) => {
    const faces = scene.grove
      .filter((cell) => areas.findLast((other) => contains(other, cell)) === area)
      .map((cell) => onCell(cell, drawFace(cell)));
    return svg("g", { class: "laid-card" }, drawCardStock(area), faces);
  });
}

/** @param {Pick<Api.GroveCell, "piece" | "squirrel">} cell */
function drawOccupant({ piece, squirrel }) {
  if (squirrel) return drawSquirrel();
  return piece && drawPiece(piece);
}

/**
 * The pieces and the squirrel. Those that `events` touched spring up in their order.
 * @param {readonly Api.GroveCell[]} grove
 * @param {readonly Api.Event[]} [events]
 */
export function drawPieces(grove, events = []) {
  return grove.map((cell) => {
    const occupant = drawOccupant(cell);
    if (!occupant) return null;
    const order = events.findLastIndex((event) => samePoint(event, cell));
    if (order >= 0) assign(occupant, { "--order": order }).classList.add("springing");
    // A piece on a glade scores nothing for now, and is drawn paler.
    if (cell.piece && !cell.fruit) occupant.classList.add("resting");
    // Plain ground hides the tree, whose leaves and fruit would only crowd the piece.
    return onCell(cell, drawGround(cell.fruit), occupant);
  });
}

/**
 * The grove under a card that is not yet placed, as its preview's events would leave it.
 * @param {readonly Api.GroveCell[]} cells Those under the card, already with the card's faces.
 * @param {readonly Api.Event[]} events
 */
export function afterEvents(cells, events) {
  return cells.map((cell) => events.filter((event) => samePoint(event, cell)).reduce(apply, cell));
}

/**
 * @param {Api.GroveCell} cell
 * @param {Api.Event} event
 * @returns {Api.GroveCell}
 */
function apply(cell, { type, fruit, after }) {
  if (type === "squirrel_placed") return { ...cell, squirrel: true };
  if (type === "piece_removed") return { ...cell, piece: null };
  if (!fruit || after === null) return cell;
  const kind = type === "wheelbarrow_won" ? "wheelbarrow" : (cell.piece?.kind ?? "die");
  return { ...cell, piece: { kind, fruit, value: after } };
}
