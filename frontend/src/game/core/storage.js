// What this browser remembers. Where storage is blocked, it lasts until the tab closes.

import { ROOT } from "./address.js";

/** @typedef {{id: string, token: string, recoveryCode: string | null}} Account */
/**
 * Browsers hold what earlier releases wrote, so a name never changes its form.
 * @typedef {object} Remembered
 * @property {Account} account
 * @property {Account[]} formerAccounts Those whose token the server refused, newest first.
 * @property {{player: string, askedAt: number, codeSaved: boolean, openOn?: string}} safekeeping
 *   `openOn` is the game whose result asks the question, until it is answered.
 * @property {Record<string, {move: Api.Move, player: string | null}>} pendingMoves By game.
 * @property {boolean} guided Whether the guided game was played or skipped.
 * @property {string} freeGame The id of an unfinished free game.
 * @property {string} endedStreak The player and the last day of a streak whose end was told.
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
 * Whether what is remembered under a name, now or later, will still be there after a reload.
 * @param {keyof Remembered} name
 */
export function willLast(name) {
  if (recall(name) !== null) return !unsaved.has(name);
  const trial = `${keyOf(name)}:trial`;
  try {
    localStorage.setItem(trial, "null");
    localStorage.removeItem(trial);
    return true;
  } catch {
    return false;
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
