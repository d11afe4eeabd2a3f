// Keeps an open screen up to date, by an event stream or by asking again.

import { ROOT } from "../core/address.js";
import { every, onReturn, throttled } from "../core/timing.js";
import { ApiError } from "./client.js";

const ASKING_INTERVAL = 5_000;
const SHORTEST_PAUSE = 2_000;
const REOPEN_PAUSE = 3_000;

/**
 * Runs `task` every few seconds while the tab is in view, and at once when it comes back.
 * @param {() => Promise<unknown>} task
 * @param {AbortSignal} signal
 * @param {() => boolean} [needless] Whether a regular run can be left out.
 * @returns {() => Promise<void>} Asks for a run out of turn.
 */
export function keepFresh(task, signal, needless = () => false) {
  const run = throttled(SHORTEST_PAUSE, async () => signal.aborted || task());
  // Nobody asked for these runs, so nobody is told when one is refused: the next will do.
  const refresh = () =>
    run().catch((error) => {
      if (!(signal.aborted || error instanceof ApiError)) throw error;
    });
  every(ASKING_INTERVAL, () => document.hidden || needless() || refresh(), signal);
  onReturn(refresh, signal);
  return refresh;
}

/**
 * Follows a leaderboard's event stream. All of a browser's windows share six connections to a
 * host, so only the one that was used last holds a stream. The others rely on `keepFresh`.
 * @param {URL} url
 * @param {(board: Api.Leaderboard) => void} listener
 * @param {AbortSignal} signal
 * @returns {() => boolean} Tells whether this window has the stream.
 */
export function watchBoard(url, listener, signal) {
  if (signal.aborted) return () => false;
  const otherWindows = new BroadcastChannel(`citrusy:${ROOT.pathname}:stream`);
  /** @type {EventSource | null} */
  let stream = null;
  let reopening = 0;

  function release() {
    clearTimeout(reopening);
    stream?.close();
    stream = null;
  }

  function take() {
    if (stream || document.hidden) return;
    release();
    otherWindows.postMessage("taken");
    stream = new EventSource(url);
    stream.addEventListener("leaderboard", (event) => listener(JSON.parse(event.data)));
    // A browser gives up for good after a proxy's error page, so reconnecting is done here.
    stream.addEventListener("error", () => {
      release();
      reopening = setTimeout(take, REOPEN_PAUSE * (1 + Math.random()));
    });
  }

  otherWindows.addEventListener("message", release);
  addEventListener("focus", take, { signal });
  const followVisibility = () => (document.hidden ? release() : take());
  document.addEventListener("visibilitychange", followVisibility, { signal });
  signal.addEventListener("abort", () => {
    release();
    otherWindows.close();
  });
  take();
  return () => stream?.readyState === EventSource.OPEN;
}
