// Where things are. The client may live under a sub-path, so every URL starts from `ROOT`.

import { SITE_PATH } from "./site.js";

/** The server's address, ending in a slash. */
export const ROOT = new URL(SITE_PATH, location.origin);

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
  return new URL(`c/${id}`, ROOT).href;
}

/**
 * The code stays behind the `#`, where no server's log sees it.
 * @param {string} code
 */
export function inviteUrl(code) {
  return `${ROOT.href}?invite${linkTo(`join/${code}`)}`;
}
