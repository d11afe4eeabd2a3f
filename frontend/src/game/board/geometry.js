// Rectangles of cells, measured in cells.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Area */
/** @typedef {{x: number, y: number, rotation: Api.Rotation}} Placement */

/**
 * The cells that a card takes up.
 * @param {Placement} placement
 * @returns {Area}
 */
export function footprint({ x, y, rotation }) {
  return rotation % 180 ? { x, y, width: 3, height: 2 } : { x, y, width: 2, height: 3 };
}

/**
 * @param {Area} area
 * @returns {Point}
 */
export function centre({ x, y, width, height }) {
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * @param {Area} area
 * @param {Point} point
 */
export function contains({ x, y, width, height }, point) {
  return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
}

/**
 * @param {Point} one
 * @param {Point} other
 */
export function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

/**
 * @param {Point} one
 * @param {Point} other
 */
export function samePoint(one, other) {
  return one.x === other.x && one.y === other.y;
}

/**
 * @param {readonly Area[]} areas
 * @returns {Area}
 */
export function enclosing(areas) {
  const x = Math.min(...areas.map((area) => area.x));
  const y = Math.min(...areas.map((area) => area.y));
  const right = Math.max(...areas.map((area) => area.x + area.width));
  const bottom = Math.max(...areas.map((area) => area.y + area.height));
  return { x, y, width: right - x, height: bottom - y };
}

/**
 * @param {Area} area
 * @param {number} margin
 * @returns {Area}
 */
export function padded({ x, y, width, height }, margin) {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

/**
 * A card's picture, turned clockwise.
 * @template Face
 * @param {readonly (readonly Face[])[]} rows
 * @param {number} rotation
 * @returns {readonly (readonly Face[])[]}
 */
export function turned(rows, rotation) {
  if (rotation === 0) return rows;
  const columns = (rows[0] ?? []).map((_, x) => rows.flatMap((row) => row.slice(x, x + 1)));
  return turned(
    columns.map((column) => column.reverse()),
    rotation - 90,
  );
}
