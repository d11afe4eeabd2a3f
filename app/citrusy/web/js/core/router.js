// Shows the screen that the address names. A screen's signal aborts when it is left, which ends
// its requests, timers, streams and listeners.

import { ROOT } from "./address.js";
import { byId, fill } from "./dom.js";

/**
 * @typedef {object} Visit
 * @property {string} id What follows the screen's name in the path.
 * @property {URLSearchParams} options
 * @property {AbortSignal} signal
 * @property {() => Promise<void>} reload Loads this screen afresh.
 */
/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {HTMLElement} element
 * @property {HTMLElement | SVGElement} [focus] Where the keyboard starts.
 * @property {boolean} [dated] Whether it is out of date after midnight.
 */
/** @typedef {(visit: Visit) => Promise<Screen>} View */

/**
 * @param {Record<string, View>} views By the first part of the path.
 * @param {(error: unknown, visit: Visit) => Screen} failure
 * @param {(name: string) => void} onShown
 */
export function createRouter(views, failure, onShown) {
  const main = byId("view");
  let leaving = new AbortController();
  /** @type {{path: string, screen: Screen} | null} */
  let shown = null;

  async function reload() {
    leaving.abort();
    leaving = new AbortController();
    const [path = "", query] = location.hash.slice("#/".length).split("?");
    const [name = "", id = ""] = path.split("/");
    const visit = { id, options: new URLSearchParams(query), signal: leaving.signal, reload };

    main.setAttribute("aria-busy", "true");
    const view = Object.hasOwn(views, name) ? views[name] : undefined;
    const screen = view ? await view(visit).catch((e) => failure(e, visit)) : failure(null, visit);
    if (visit.signal.aborted) return;
    main.removeAttribute("aria-busy");
    show(path, screen);
    onShown(name);
  }

  /**
   * @param {string} path
   * @param {Screen} screen
   */
  function show(path, screen) {
    const arrived = shown !== null && shown.path !== path;
    screen.element.classList.toggle("arriving", shown?.path !== path);
    document.title = screen.title ? `${screen.title} · Citrusy` : "Citrusy";
    fill(main, screen.element);
    if (arrived) scrollTo(0, 0);
    if (arrived || screen.focus) (screen.focus ?? main).focus({ preventScroll: true });
    shown = { path, screen };
  }

  // A challenge's link has a path of its own, so that it looks like a link in any chat.
  const challenge = location.pathname.slice(ROOT.pathname.length).match(/^c\/([^/]+)$/);
  if (challenge) history.replaceState(null, "", `${ROOT.href}#/challenge/${challenge[1]}`);
  addEventListener("hashchange", reload);

  return { reload, isDated: () => shown?.screen.dated ?? false };
}
