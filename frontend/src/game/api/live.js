// The one way in which an open screen stays true: each part of it asks again, at its own pace.
//
// It uses no event stream. A proxy may hold one back unnoticed, and it tells nothing of the player.

import { anySignal, every, onReturn } from "../core/timing.js";
import { ApiError, refusedWith } from "./client.js";
import { connection } from "./connection.js";

/** In milliseconds. At any pace, a part also asks when its tab is back in view, or online. */
export const PACE = { quick: 4_000, usual: 10_000, slow: 60_000, never: Infinity };

/** After these, the screen as a whole is another. */
const GONE = ["banned", "unauthorized", "forbidden", "not_found"];

const news = new EventTarget();

/** Has every part ask now, since something has happened. */
export const refreshAll = () => news.dispatchEvent(new Event("refresh"));

/** Has every part drawn again from what it knows. */
export const redrawAll = () => news.dispatchEvent(new Event("redraw"));

/**
 * Asks and draws, and does so again for as long as the screen is open and in view.
 * @template Data
 * @param {{signal: AbortSignal, reload?: () => Promise<void>}} visit
 * @param {object} part
 * @param {(again: boolean) => Promise<Data>} part.ask
 * @param {(data: Data, shown: AbortSignal) => unknown} part.draw Called when the answer has
 *   changed. `shown` aborts when this drawing is replaced.
 * @param {number | ((data: Data) => number)} [part.pace]
 * @param {(current: boolean) => void} [part.onState] Told whether asking works.
 */
export async function live({ signal, reload }, { ask, draw, pace = PACE.usual, onState }) {
  let data = await ask(false);
  let answeredAt = Date.now();
  let [asked, underWay, failed] = [0, 0, false];
  let drawing = new AbortController();

  function redraw() {
    if (signal.aborted) return;
    drawing.abort();
    drawing = new AbortController();
    draw(data, anySignal(signal, drawing.signal));
  }

  const tellState = () => onState?.(!failed && connection.waiting === 0 && navigator.onLine);

  async function refresh() {
    const mine = ++asked;
    underWay += 1;
    try {
      const answer = await ask(true);
      failed = false;
      if (mine !== asked) return answer;
      const changed = fingerprint(answer) !== fingerprint(data);
      data = answer;
      if (changed) redraw();
      return answer;
    } catch (error) {
      failed = true;
      if (refusedWith(error, ...GONE) && !signal.aborted) void reload?.();
      throw error;
    } finally {
      underWay -= 1;
      answeredAt = Date.now();
      tellState();
    }
  }

  /** Nobody pressed anything, so nobody is told of a refusal: the next answer will do. */
  const refreshQuietly = () =>
    refresh().catch((error) => {
      if (!(signal.aborted || error instanceof ApiError)) throw error;
    });
  const refreshIfIdle = () => underWay || refreshQuietly();
  // One long timer would stand still while the device sleeps.
  function refreshIfDue() {
    const pause = typeof pace === "function" ? pace(data) : pace;
    if (!document.hidden && Math.abs(Date.now() - answeredAt) >= pause) refreshIfIdle();
  }

  every(500, refreshIfDue, signal);
  onReturn(refreshIfIdle, signal);
  addEventListener("online", refreshIfIdle, { signal });
  news.addEventListener("refresh", refreshQuietly, { signal });
  news.addEventListener("redraw", redraw, { signal });
  connection.addEventListener("change", tellState, { signal });
  redraw();
  return { first: data, refresh, refreshQuietly };
}

/**
 * For a screen that is quicker to load again than to mend. Gives the first answer.
 * @template Data
 * @param {import("../core/router.js").Visit} visit
 * @param {() => Promise<Data>} ask
 * @param {number} [pace]
 */
export async function reloadOnChange(visit, ask, pace) {
  const first = await ask();
  await live(visit, {
    ask: async (again) => (again ? ask() : first),
    draw: (now) => fingerprint(now) === fingerprint(first) || visit.reload(),
    pace,
  });
  return first;
}

/**
 * The server's time always moves. What matters of it is whether the contest is still open.
 * @param {unknown} data
 */
function fingerprint(data) {
  return JSON.stringify(data, function (name, value) {
    return name === "server_time" ? Date.parse(value) < Date.parse(this.closes_at) : value;
  });
}
