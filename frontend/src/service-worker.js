// Keeps a copy of the game's files, so that it opens without a connection. The server is always
// asked for the page first, so a new release is shown on the next start. The API is never touched.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const ROOT = worker.registration.scope;

/** The build puts each file's hash into its name. */
const FILES = ["static/game.js", "static/game.css", "static/too-old.js", "static/icon.svg"].map(
  (path) => ROOT + path,
);

/** How long the server has to send the page, before the copy is shown. */
const PATIENCE = 3_000;

// Two servers may share a host, each under its own path.
const CACHE_PREFIX = `citrusy ${ROOT} `;
const CACHE = CACHE_PREFIX + worker.location.href;

/**
 * A proxy may have told the browser to keep the page, which would then name old files.
 * @type {RequestInit}
 */
const AFRESH = { cache: "no-cache" };

async function keepCopies() {
  const cache = await caches.open(CACHE);
  await cache.addAll([new Request(ROOT, AFRESH), ...FILES]);
  await worker.skipWaiting();
}

async function dropOldCopies() {
  const old = (await caches.keys()).filter(
    (name) => name.startsWith(CACHE_PREFIX) && name !== CACHE,
  );
  await Promise.all(old.map((name) => caches.delete(name)));
}

/** @param {string} url */
const copyOf = (url) => caches.match(url, { cacheName: CACHE, ignoreVary: true });

/** @param {Request} request */
async function page(request) {
  const asked = fetch(request, AFRESH).catch(() => Response.error());
  /** @type {Promise<null>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, null));
  const answer = await Promise.race([asked, late]);
  if (answer && answer.type !== "error" && answer.status < 500) return answer;
  return (await copyOf(ROOT)) ?? asked;
}

/** @param {Request} request */
async function file(request) {
  return (await copyOf(request.url)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepCopies()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldCopies()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(ROOT)) return;
  const path = request.url.slice(ROOT.length).replace(/[?#].*/, "");
  if (request.mode === "navigate") {
    if (path === "" || path.startsWith("c/")) event.respondWith(page(request));
  } else if (FILES.includes(request.url)) {
    event.respondWith(file(request));
  }
});
