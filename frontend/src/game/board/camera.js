import { prefersStillness } from "../core/timing.js";
import { CELL } from "./art.js";

/** @import { Area, Point } from "./geometry.js" */

const GLIDE_TIME = 420;

/**
 * Decides which part of the table a drawing shows.
 * @param {SVGSVGElement} drawing
 */
export function createCamera(drawing) {
  /** @type {number[]} */
  let box = [];
  let frame = 0;

  /** @param {number[]} next */
  function cut(next) {
    box = next;
    drawing.setAttribute("viewBox", box.join(" "));
  }

  return {
    /** @param {Area} area */
    glideTo({ x, y, width, height }) {
      const from = box;
      const to = [x, y, width, height].map((length) => length * CELL);
      cancelAnimationFrame(frame);
      if (!drawing.isConnected || prefersStillness() || from.join() === to.join()) return cut(to);
      const start = performance.now();
      const step = () => {
        const left = (1 - Math.min(1, (performance.now() - start) / GLIDE_TIME)) ** 3;
        cut(to.map((end, index) => end + ((from[index] ?? end) - end) * left));
        if (left > 0) frame = requestAnimationFrame(step);
      };
      step();
    },

    /**
     * Where on the table a pointer is, in cells.
     * @param {{clientX: number, clientY: number}} pointer
     * @returns {Point}
     */
    locate({ clientX, clientY }) {
      const matrix = drawing.getScreenCTM()?.inverse();
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrix);
      return { x: x / CELL, y: y / CELL };
    },
  };
}
