// Timers that end with the screen that started them.

/**
 * A signal that aborts with the first of these. `AbortSignal.any` came only with iOS 17.4.
 * @param {...(AbortSignal | undefined)} signals
 */
export function anySignal(...signals) {
  const any = new AbortController();
  for (const signal of signals) {
    if (signal?.aborted) any.abort(signal.reason);
    signal?.addEventListener("abort", () => any.abort(signal.reason), { signal: any.signal });
  }
  return any.signal;
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} [signal] Rejects the promise.
 * @returns {Promise<void>}
 */
export function sleep(milliseconds, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort, { once: true });
    setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, milliseconds);
  });
}

/**
 * @param {number} milliseconds
 * @param {() => void} task
 * @param {AbortSignal} signal
 */
export function every(milliseconds, task, signal) {
  if (signal.aborted) return;
  const timer = setInterval(task, milliseconds);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/**
 * @param {() => void} listener Called when the tab comes back into view.
 * @param {AbortSignal} [signal]
 */
export function onReturn(listener, signal) {
  document.addEventListener("visibilitychange", () => document.hidden || listener(), { signal });
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
