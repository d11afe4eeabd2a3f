const REOPEN_PAUSE = 3_000;

/**
 * Follows a leaderboard's event stream while the tab is in view. A browser has only six
 * connections to a host, so hidden tabs must give theirs back.
 * @param {URL} url
 * @param {(board: Api.Leaderboard) => void} listener
 * @param {AbortSignal} signal
 */
export function watchBoard(url, listener, signal) {
  /** @type {EventSource | null} */
  let stream = null;
  let reopening = 0;

  function adjust() {
    clearTimeout(reopening);
    stream?.close();
    if (signal.aborted || document.hidden) return;
    stream = new EventSource(url);
    stream.addEventListener("leaderboard", (event) => listener(JSON.parse(event.data)));
    // A browser gives up for good after a proxy's error page, so reconnecting is done here.
    stream.addEventListener("error", () => {
      stream?.close();
      reopening = setTimeout(adjust, REOPEN_PAUSE * (1 + Math.random()));
    });
  }

  document.addEventListener("visibilitychange", adjust, { signal });
  signal.addEventListener("abort", adjust);
  adjust();
}
