// What the server writes into the page, so that it is known offline too.

/** @param {string} name */
const meta = (name) => document.querySelector(`meta[name=${name}]`)?.getAttribute("content") ?? "";

export const SITE_NAME = meta("application-name");

/** The path under which the site lives, ending in a slash. */
export const SITE_PATH = meta("site-path");

/** The address that the operator has given the site, if any. */
export const PUBLIC_URL = meta("public-url");

export const WORKER_PATH = meta("service-worker");
