// A move in the making: which card, turned how, held where. Whether it is legal is only ever
// looked up in the server's list.

import { centre, distance, footprint, samePoint } from "../board/geometry.js";

/** @import { Area, Point } from "../board/geometry.js" */

/** A card this near to a place where it fits is drawn there, in cells. */
const MAGNET = 0.75;

/** @type {readonly Api.Rotation[]} */
const ROTATIONS = [0, 90, 180, 270];

export class Aim {
  /**
   * @param {Api.Game} game
   * @param {Area} grove Its extent.
   * @param {() => void} onChange
   */
  constructor(game, grove, onChange) {
    this.game = game;
    this.grove = grove;
    this.onChange = onChange;
    this.card = game.hand[0];
    /** @type {Map<number | undefined, Api.Rotation>} */
    this.rotations = new Map();
    /**
     * The card's top left corner, or null while it is in the hand.
     * @type {Point | null}
     */
    this.corner = null;
    /**
     * A hint, which also says which trees to prefer, and is previewed so.
     * @type {Api.LegalMove | null}
     */
    this.advice = null;
  }

  get rotation() {
    return this.rotations.get(this.card?.id) ?? 0;
  }

  get placement() {
    return this.corner && { ...this.corner, rotation: this.rotation };
  }

  /** The legal moves of this card, turned this way. */
  get options() {
    const { advice } = this;
    return (this.game.legal_moves ?? [])
      .filter((move) => this.isHeldFor(move))
      .map((move) => (advice && this.isHeldFor(advice) && samePoint(advice, move) ? advice : move));
  }

  /** The legal move that the card is held over, if any. */
  get move() {
    const { corner } = this;
    return (corner && this.options.find((move) => samePoint(move, corner))) ?? null;
  }

  /**
   * Whether the chosen card is this move's, and turned its way.
   * @param {Api.LegalMove} move
   */
  isHeldFor({ card, rotation }) {
    return card === this.card?.id && rotation === this.rotation;
  }

  /** @param {number} index */
  pick(index) {
    this.card = this.game.hand[index] ?? this.card;
    this.onChange();
  }

  /** @param {1 | -1} quarters Clockwise. */
  turn(quarters) {
    const rotation = ROTATIONS.at((this.rotation / 90 + quarters) % 4) ?? 0;
    this.rotations.set(this.card?.id, rotation);
    this.onChange();
  }

  /**
   * Holds the card's middle over a point, or over a place close by where it fits.
   * @param {Point} point
   */
  holdOver(point) {
    const offset = centre(footprint({ x: 0, y: 0, rotation: this.rotation }));
    const wanted = { x: point.x - offset.x, y: point.y - offset.y };
    const [nearest] = this.options
      .filter((move) => !move.squirrel && distance(move, wanted) < MAGNET)
      .sort((one, other) => distance(one, wanted) - distance(other, wanted));
    this.#moveTo(nearest ?? { x: Math.round(wanted.x), y: Math.round(wanted.y) });
  }

  /**
   * Moves the card by whole cells. From the hand, it comes to the grove's corner.
   * @param {number} right
   * @param {number} down
   */
  nudge(right, down) {
    const { corner } = this;
    this.#moveTo(corner ? { x: corner.x + right, y: corner.y + down } : this.grove);
  }

  /**
   * Goes to the next place where the card fits.
   * @param {1 | -1} direction
   */
  cycle(direction) {
    const { options, move } = this;
    const index = move ? options.indexOf(move) + direction : Math.min(direction, 0);
    const next = options.at(index % options.length);
    if (next) this.#moveTo(next);
  }

  /** @param {Api.LegalMove} move */
  adopt(move) {
    const { card, x, y, rotation } = move;
    this.advice = move;
    this.card = this.game.hand.find(({ id }) => id === card);
    this.rotations.set(card, rotation);
    this.corner = { x, y };
    this.onChange();
  }

  withdraw() {
    this.corner = null;
    this.onChange();
  }

  /**
   * Keeps the card beside the grove at least, so that it cannot be lost.
   * @param {Point} corner
   */
  #moveTo(corner) {
    const { x, y, width, height } = this.grove;
    const card = footprint({ ...corner, rotation: this.rotation });
    const next = {
      x: Math.max(x - card.width, Math.min(corner.x, x + width)),
      y: Math.max(y - card.height, Math.min(corner.y, y + height)),
    };
    if (this.corner && samePoint(this.corner, next)) return;
    this.corner = next;
    this.onChange();
  }
}
