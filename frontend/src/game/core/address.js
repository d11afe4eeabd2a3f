// Where things are. The client may live under a sub-path, so every URL starts from `ROOT`.

import { PUBLIC_URL, SITE_PATH } from "./site.js";

/** The server's address, ending in a slash. */
export const ROOT = new URL(SITE_PATH, location.origin);

/** Where players are meant to be. A browser keeps each address's account apart. */
export const HOME = PUBLIC_URL ? new URL(`${PUBLIC_URL}/`) : ROOT;

export const IS_ELSEWHERE = HOME.origin !== ROOT.origin;

/**
 * The link to a screen.
 * @param {string} path
 * @param {Record<string, string | null | undefined>} [options] Empty ones are left out.
 */
export function linkTo(path, options = {}) {
  return `#/${path}${queryString(options)}`;
}

/** @param {object} options */
export function queryString(options) {
  const given = Object.entries(options).filter(([, value]) => value != null);
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

/** @param {string} link */
export function go(link) {
  location.hash = link;
}

/** @param {string} id */
export function challengeUrl(id) {
  return new URL(`c/${id}`, HOME).href;
}

/**
 * The code stays behind the `#`, where no server's log sees it.
 * @param {string} code
 */
export function inviteUrl(code) {
  return `${HOME.href}?invite${linkTo(`join/${code}`)}`;
}
