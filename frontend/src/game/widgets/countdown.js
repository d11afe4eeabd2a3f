import { serverNow } from "../api/today.js";
import { fill, html } from "../core/dom.js";
import { every } from "../core/timing.js";

/**
 * Hours, minutes and seconds until a time on the server's clock.
 * @param {string} time
 * @param {AbortSignal} signal
 */
export function countdown(time, signal) {
  const element = html("span", { class: "countdown", role: "timer" });
  function tick() {
    const seconds = Math.max(0, Math.ceil((Date.parse(time) - serverNow()) / 1000));
    const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
    fill(element, parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":"));
  }
  tick();
  every(1000, tick, signal);
  return element;
}
