// What this browser remembers. Where storage is blocked, it lasts until the tab closes.

import { ROOT } from "./address.js";

/**
 * @typedef {object} Remembered
 * @property {{id: string, token: string, recoveryCode: string | null}} account
 * @property {string} freeGame The id of an unfinished free game.
 * @property {string} language
 * @property {string} theme
 * @property {{game: string, moves: number}} lastMove Tells other tabs that a game went on.
 */

/** @type {Map<string, string | null>} */
const unsaved = new Map();

/**
 * Two servers may share a host, each under its own path.
 * @param {keyof Remembered} name
 */
const keyOf = (name) => `citrusy:${ROOT.pathname}:${name}`;

/**
 * @template {keyof Remembered} Name
 * @param {Name} name
 * @returns {Remembered[Name] | null}
 */
export function recall(name) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(keyOf(name)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @template {keyof Remembered} Name
 * @param {Name} name
 * @param {Remembered[Name] | null} value Null forgets it.
 */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, JSON.stringify(value));
  }
}

/**
 * @param {keyof Remembered} name
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onChangeInAnotherTab(name, listener, signal) {
  addEventListener("storage", (event) => event.key === keyOf(name) && listener(), { signal });
}
