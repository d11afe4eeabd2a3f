// Mouse, touch and pen: tap the grove to hold the card there, or drag it from the hand or the grove.

import { centre, contains, distance, footprint } from "../board/geometry.js";
import { anySignal } from "../core/timing.js";

/** @import { Board } from "../board/board.js" */
/** @import { Aim } from "./aim.js" */

/** A press that travels fewer pixels than this is a tap. */
const TAP_SLOP = 7;

/** A card dragged from the hand rides this many cells above a finger, which would hide it. */
const FINGER_LIFT = 1.2;

/**
 * @param {object} table
 * @param {Board} table.board
 * @param {HTMLElement} table.groveView The area that the board is drawn in.
 * @param {HTMLElement} table.hand
 * @param {() => Aim | null} table.aim Null while no move can be made.
 * @param {(dragging: boolean) => void} table.onDrag
 * @param {AbortSignal} signal
 */
export function listenToPointer({ board, groveView, hand, aim, onDrag }, signal) {
  /**
   * Follows one press until it ends.
   * @param {PointerEvent} press
   * @param {{drag: (event: PointerEvent) => void, tap?: () => void}} handlers
   */
  function follow(press, { drag, tap }) {
    let dragging = false;
    const ended = new AbortController();
    const options = { signal: anySignal(signal, ended.signal) };
    /** @param {PointerEvent} event */
    function move(event) {
      if (event.pointerId !== press.pointerId) return;
      if (!dragging && distance(event, press) < TAP_SLOP) return;
      if (!dragging) onDrag(true);
      dragging = true;
      drag(event);
    }
    /** @param {PointerEvent} event */
    function end(event) {
      if (event.pointerId !== press.pointerId) return;
      ended.abort();
      if (dragging) onDrag(false);
      else if (event.type === "pointerup") tap?.();
    }
    addEventListener("pointermove", move, options);
    addEventListener("pointerup", end, options);
    addEventListener("pointercancel", end, options);
  }

  groveView.addEventListener("pointerdown", (press) => {
    if (press.button !== 0 || !press.isPrimary) return;
    const start = board.camera.locate(press);
    const placement = aim()?.placement;
    const area = placement && footprint(placement);
    // A card picked up by its edge stays held by its edge.
    const middle = area && contains(area, start) ? centre(area) : start;
    follow(press, {
      tap: () => aim()?.holdOver(start),
      drag(event) {
        const { x, y } = board.camera.locate(event);
        aim()?.holdOver({ x: x + middle.x - start.x, y: y + middle.y - start.y });
      },
    });
  });

  groveView.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (event.button === 2) aim()?.turn(1);
  });

  hand.addEventListener("pointerdown", (press) => {
    const index = [...hand.children].findIndex((card) => press.composedPath().includes(card));
    if (press.button !== 0 || !press.isPrimary || index < 0) return;
    follow(press, {
      drag(event) {
        const current = aim();
        if (!current) return;
        if (!contains(groveView.getBoundingClientRect(), event)) {
          if (current.corner) current.withdraw();
          return;
        }
        if (current.card !== current.game.hand[index]) current.pick(index);
        const { x, y } = board.camera.locate(event);
        const lift = event.pointerType === "touch" ? FINGER_LIFT : 0;
        current.holdOver({ x, y: y - lift });
      },
    });
  });
}
