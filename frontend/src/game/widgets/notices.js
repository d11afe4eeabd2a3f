// Short messages that do not take the focus.

import { connection } from "../api/connection.js";
import { assign, byId, fill, html } from "../core/dom.js";
import { describeError } from "../texts/describe.js";
import { t } from "../texts/translate.js";

const SHORTEST_TIME = 5_000;
const TIME_PER_LETTER = 80;

/** @param {string} text */
export function notify(text) {
  const notices = byId("notices");
  notices.querySelector(".notice:not(.waiting)")?.remove();
  const notice = html("p", { class: "notice" }, text);
  notices.append(notice);
  setTimeout(() => notice.remove(), Math.max(SHORTEST_TIME, text.length * TIME_PER_LETTER));
}

/**
 * Being cut short by leaving a screen or a dialog is no fault.
 * @param {unknown} error
 */
export const isAbort = (error) => error instanceof DOMException && error.name === "AbortError";

/**
 * Tells the player what went wrong.
 * @param {unknown} error
 */
export function report(error) {
  if (isAbort(error)) return;
  if (!(error instanceof Error && "code" in error)) reportError(error);
  notify(describeError(error));
}

/**
 * Says something to screen readers only.
 * @param {string} text
 */
export function announce(text) {
  fill(byId("announcer"), html("p", {}, text));
}

/** Keeps a message up for as long as any request is waiting for the server to come back. */
export function showConnectionTrouble() {
  const notice = html("p", { class: "notice waiting" });
  connection.addEventListener("change", () => {
    if (connection.waiting === 0) return notice.remove();
    const text = t(navigator.onLine ? "connection.waiting" : "connection.offline");
    if (text !== notice.textContent) fill(notice, text);
    if (!notice.isConnected) byId("notices").prepend(notice);
  });
}

/**
 * Keeps the notices within one part of a screen that has no corner to spare for them.
 * @param {HTMLElement} area
 * @param {AbortSignal} signal
 */
export function showNoticesOver(area, signal) {
  function follow() {
    const { top, left, width } = area.getBoundingClientRect();
    assign(byId("notices"), {
      "--top": `${top}px`,
      "--left": `${left}px`,
      "--width": `${width}px`,
    });
  }
  const observer = new ResizeObserver(follow);
  observer.observe(area);
  addEventListener("resize", follow, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
}
