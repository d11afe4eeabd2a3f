// What an entry of the browser's history holds besides its address: how far the page was
// scrolled, and how many dialogs lie over it.

/** @returns {number | null} */
export function keptScroll() {
  return history.state?.scroll ?? null;
}

export function keepScroll() {
  // Safari allows only so many changes to the history in a row.
  if ((keptScroll() ?? 0) === scrollY) return;
  history.replaceState({ ...history.state, scroll: scrollY }, "");
}

/** @returns {number} */
const depth = () => history.state?.depth ?? 0;

/** Steps back are taken one at a time, since each is counted from where the last one ended. */
let stepping = Promise.resolve();

/**
 * Adds an entry at the same address, so that Back ends something without leaving the screen.
 * @param {() => void} onLeft Called once the entry is left, in whatever way.
 * @returns {() => void} Leaves the entry, as Back would.
 */
export function addLayer(onLeft) {
  const mine = depth() + 1;
  const left = new AbortController();
  history.pushState({ ...history.state, depth: mine }, "");

  function check() {
    if (depth() >= mine || left.signal.aborted) return;
    left.abort();
    onLeft();
  }
  addEventListener("popstate", check, { signal: left.signal });

  /** @returns {Promise<void>} */
  async function stepBack() {
    check();
    if (left.signal.aborted) return;
    history.go(mine - 1 - depth());
    await new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
  }
  return () => {
    stepping = stepping.then(stepBack);
  };
}
