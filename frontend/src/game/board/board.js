// The picture of the table. It knows no rules: it draws what it is told.

import { assign, fill, svg } from "../core/dom.js";
import { CELL, drawArea, drawCard, onCell } from "./art.js";
import { createCamera } from "./camera.js";
import { centre, contains, footprint, turned } from "./geometry.js";
import { afterEvents, drawCards, drawPieces } from "./grove.js";
import { drawChanges } from "./labels.js";

/** @import { Placement, Point } from "./geometry.js" */
/** @import { Scene } from "./grove.js" */

/**
 * A card held over the grove.
 * @typedef {object} Hover
 * @property {Api.Card} card
 * @property {Placement} at
 * @property {readonly Api.Event[] | null} events What it would do; null where it may not go.
 * @property {number} [score] The score after it, if that is known.
 * @property {readonly Point[]} [faults] The cells in its way.
 */

const SPOT_RADIUS = { gain: 12, plain: 9, clash: 5.5 };

export function createBoard() {
  const cards = svg("g");
  const pieces = svg("g");
  const spots = svg("g", { class: "spots" });
  const ring = svg("g");
  const hoverCard = svg("g");
  const hover = svg("g", { class: "hover" }, hoverCard);
  const hoverPieces = svg("g", { class: "hover-pieces" });
  const changes = svg("g", { class: "changes" });
  const marks = svg("g");
  const layers = [cards, pieces, spots, ring, hover, hoverPieces, changes, marks];
  const element = svg("svg", { class: "board", "aria-hidden": true }, layers);

  /** @type {Scene} */
  let shown = { grove: [], moves: [], score: 0, recipes: [] };
  /** @type {Hover | null} */
  let held = null;

  /**
   * Draws a card anew only when its picture changes, so that it can slide from cell to cell.
   * @param {Hover} next
   */
  function moveHover({ card, at }) {
    const area = footprint(at);
    const middle = centre(area);
    if (held?.card.id !== card.id || held.at.rotation !== at.rotation) {
      const turn =
        held?.card.id === card.id ? ((held.at.rotation - at.rotation + 540) % 360) - 180 : 0;
      const outline = ["hover-halo", "hover-outline"].map((name) =>
        drawArea({ ...area, x: 0, y: 0 }, { class: name }, -3),
      );
      const corner = `translate(${(-area.width * CELL) / 2} ${(-area.height * CELL) / 2})`;
      const face = svg(
        "g",
        { transform: corner },
        drawCard(turned(card.cells, at.rotation)),
        outline,
      );
      fill(hoverCard, svg("g", { class: "turning", "--from": `${turn}deg` }, face));
    }
    hover.classList.toggle("sliding", held !== null);
    assign(hover, { "--x": `${middle.x * CELL}px`, "--y": `${middle.y * CELL}px` });
  }

  /** @param {Hover} next */
  function drawUnderHover({ card, at, events, score, faults = [] }) {
    const rows = turned(card.cells, at.rotation);
    const covered = shown.grove
      .filter((cell) => contains(footprint(at), cell))
      .map((cell) => ({ ...cell, ...rows[cell.y - at.y]?.[cell.x - at.x] }));
    if (events) {
      const grove = afterEvents(covered, events);
      const labels = score === undefined ? [] : drawChanges(shown, { grove, score }, at);
      return [...drawPieces(grove), ...labels];
    }
    const cross = { class: "fault", d: "M-20-20 20 20M20-20-20 20" };
    return faults.map((cell) =>
      onCell(cell, svg("circle", { class: "fault-plate", r: 38 }), svg("path", cross)),
    );
  }

  return {
    element,
    camera: createCamera(element),

    /**
     * @param {Scene} scene
     * @param {readonly Api.Event[]} [events] Given, the last card is shown being played.
     */
    show(scene, events) {
      const played = events && scene.moves.length === shown.moves.length + 1 && scene.moves.at(-1);
      fill(cards, drawCards(scene));
      if (events) cards.lastElementChild?.classList.add("landing");
      fill(pieces, drawPieces(scene.grove, events));
      fill(changes, played && drawChanges(shown, scene, played));
      shown = scene;
    },

    /**
     * Marks where the middle of the card may go.
     * @param {readonly {at: Placement, kind: "gain" | "plain" | "clash"}[]} places
     */
    showSpots(places) {
      const dots = places.map(({ at, kind }) => {
        const { x, y } = centre(footprint(at));
        const dot = {
          class: `spot ${kind}`,
          cx: x * CELL,
          cy: y * CELL,
          r: SPOT_RADIUS[kind],
        };
        return svg("circle", { ...dot, "data-x": at.x, "data-y": at.y });
      });
      fill(spots, dots);
    },

    /** @param {Placement | null} at A place to draw the eye to. */
    showRing(at) {
      const middle = at && centre(footprint(at));
      const circle = middle && { class: "ring", cx: middle.x * CELL, cy: middle.y * CELL, r: 30 };
      fill(ring, circle && svg("circle", circle));
    },

    /** @param {Hover | null} next */
    showHover(next) {
      if (next) moveHover(next);
      else fill(hoverCard);
      hover.classList.toggle("refused", next?.events === null);
      fill(hoverPieces, next && drawUnderHover(next));
      held = next;
    },

    /** @param {readonly {cell: Point, label: string, chosen: boolean}[]} labels */
    showMarks(labels) {
      const drawn = labels.map(({ cell, label, chosen }) =>
        onCell(
          cell,
          svg(
            "g",
            { class: chosen ? "mark chosen" : "mark" },
            svg("circle", { cx: 34, cy: -34, r: 20 }),
            svg("text", { x: 34, y: -25 }, label),
          ),
        ),
      );
      fill(marks, drawn);
    },
  };
}

/** @typedef {ReturnType<typeof createBoard>} Board */
