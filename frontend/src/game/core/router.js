// Shows the screen that the address names. A screen's signal aborts when it is left, which ends
// its requests, timers, streams and listeners.

import { linkTo, ROOT } from "./address.js";
import { byId, fill, plain } from "./dom.js";
import { keepScroll, keptScroll } from "./history.js";
import { SITE_NAME } from "./site.js";

/**
 * @typedef {object} Visit
 * @property {string} id What follows the screen's name in the path.
 * @property {URLSearchParams} options Whatever a reload or Back must bring back belongs here.
 * @property {AbortSignal} signal
 * @property {() => Promise<void>} reload Loads this screen afresh, in place.
 */
/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {HTMLElement} element
 * @property {HTMLElement | SVGElement} [focus] Where the keyboard starts.
 * @property {() => string | null} [unsaved] What to ask before it is left, if that would lose work.
 * @property {() => void} [onArrival] Called once it is in the page, to scroll to a part of it. Not
 *   called when the reader comes back to a place that they had scrolled to.
 */
/** @typedef {(visit: Visit) => Promise<Screen>} View */

const SCROLL_REST = 150;

/**
 * @param {Record<string, View>} views By the first part of the path.
 * @param {(error: unknown, visit: Visit) => Screen} failure
 * @param {(name: string, signal: AbortSignal) => void} onShown
 */
export function createRouter(views, failure, onShown) {
  const main = byId("view");
  let leaving = new AbortController();
  /** @type {{path: string, screen: Screen} | null} */
  let shown = null;
  let resting = 0;

  /** @param {number | null} scroll Where the reader was, if they have been here. */
  async function load(scroll) {
    leaving.abort();
    leaving = new AbortController();
    const [path = "", query] = location.hash.slice("#/".length).split("?");
    const [name = "", written = ""] = path.split("/");
    const id = readId(written);
    const visit = { id, options: new URLSearchParams(query), signal: leaving.signal, reload };

    main.setAttribute("aria-busy", "true");
    const view = Object.hasOwn(views, name) ? views[name] : undefined;
    const screen = view ? await view(visit).catch((e) => failure(e, visit)) : failure(null, visit);
    if (visit.signal.aborted) return;
    main.removeAttribute("aria-busy");
    show(path, screen, scroll);
    onShown(name, visit.signal);
  }

  function reload() {
    return load(isLoading() || !shown ? keptScroll() : scrollY);
  }

  /**
   * @param {string} path
   * @param {Screen} screen
   * @param {number | null} scroll
   */
  function show(path, screen, scroll) {
    const arrived = shown !== null && shown.path !== path;
    const hadFocus = main.contains(document.activeElement);
    screen.element.classList.toggle("arriving", shown?.path !== path);
    showTitle(screen.title);
    fill(main, screen.element);
    shown = { path, screen };

    const lostFocus = hadFocus && !main.contains(document.activeElement);
    if (arrived || lostFocus || screen.focus) (screen.focus ?? main).focus({ preventScroll: true });
    if (scroll !== null || arrived) scrollTo(0, scroll ?? 0);
    if (scroll === null) screen.onArrival?.();
  }

  const isLoading = () => main.hasAttribute("aria-busy");

  /** While a screen loads, the address is the new screen's but the scroll is the old one's. */
  function noteScroll() {
    clearTimeout(resting);
    if (!isLoading()) keepScroll();
  }

  // The browser would restore the scroll before the screen's data has come.
  history.scrollRestoration = "manual";
  addEventListener("scroll", () => {
    clearTimeout(resting);
    resting = setTimeout(noteScroll, SCROLL_REST);
  });
  addEventListener("click", noteScroll, { capture: true });
  addEventListener("hashchange", ({ oldURL }) => {
    const question = shown?.screen.unsaved?.();
    // The address has changed already, so only a question that holds the page up will do.
    if (question && !isLoading() && !confirm(question)) history.pushState(null, "", oldURL);
    else void load(keptScroll());
  });
  addEventListener("beforeunload", (event) => shown?.screen.unsaved?.() && event.preventDefault());

  return { reload, screen: () => shown?.screen ?? null };
}

/** @param {string} title */
export function showTitle(title) {
  document.title = title ? `${plain(title)} · ${SITE_NAME}` : SITE_NAME;
}

/**
 * A link at the end of a sentence often takes the punctuation with it.
 * @param {string} written
 */
function readId(written) {
  const id = new URLSearchParams(`id=${written}`).get("id") ?? "";
  return id.replace(/[^\p{L}\p{N}]+$/u, "");
}

/** Links to share have addresses of their own, for which the server words a chat's preview. */
export function tidyAddress() {
  const challenge = location.pathname.slice(ROOT.pathname.length).match(/^c\/([^/]+)/);
  const hash = challenge ? linkTo(`challenge/${challenge[1]}`) : location.hash;
  const search = new URLSearchParams(location.search).has("invite") ? "" : location.search;
  history.replaceState(history.state, "", ROOT.href + search + hash);
}
