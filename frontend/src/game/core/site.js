// What the server writes into the page, so that it is known offline too.

/** @param {string} name */
const meta = (name) => document.querySelector(`meta[name=${name}]`)?.getAttribute("content") ?? "";

export const SITE_NAME = meta("application-name");

/** The path under which the site lives, ending in a slash. */
export const SITE_PATH = meta("site-path");

export const WORKER_PATH = meta("service-worker");
