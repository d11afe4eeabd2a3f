// The one way to the server: paths, parameters and answers are typed by its OpenAPI document.

import { queryString, ROOT } from "../core/address.js";
import { recall, remember } from "../core/storage.js";
import { anySignal, sleep } from "../core/timing.js";
import { connection, waitingFlag } from "./connection.js";

/** A request is sent anew when it has had no answer for this long. */
const PATIENCE = 20_000;
/** The player is told much sooner. */
const SLOW = 1_400;
const PROBE_DELAY = 400;
const FIRST_PAUSE = 400;
const LONGEST_PAUSE = 5_000;

/** A refusal by the server, or (`offline`) the lack of any answer. */
export class ApiError extends Error {
  /**
   * @param {Partial<Api.Problem> & {code: string}} problem
   * @param {number} [retryAfter] In milliseconds.
   */
  constructor(problem, retryAfter = 0) {
    super(problem.detail ?? problem.code);
    this.code = problem.code;
    this.cells = problem.cells ?? [];
    this.fields = (problem.errors ?? []).map((error) => error.field);
    this.retryAfter = retryAfter;
  }

  /** Whether the same request may well succeed in a moment. */
  get passing() {
    if (this.code === "rate_limited") return this.retryAfter <= LONGEST_PAUSE;
    return this.code === "offline" || this.code === "unavailable";
  }
}

/**
 * @param {unknown} error
 * @param {...string} codes
 */
export function refusedWith(error, ...codes) {
  return error instanceof ApiError && codes.includes(error.code);
}

/** @typedef {{path?: Record<string, string>, query?: object}} Address */
/**
 * @typedef {object} RequestOptions
 * @property {AbortSignal} [signal] Stops the request and its retries.
 * @property {AbortSignal} [until] Stops only the retries, for an answer that must not be lost.
 * @property {boolean} [repeatable] Doing it twice is harmless, so it needs no `Idempotency-Key`.
 *   A GET and a PUT always are.
 * @property {string} [key] An `Idempotency-Key` that the caller keeps, to outlast a reload.
 * @property {string | null} [token] Sent in place of the player's; null sends none. A 401 then
 *   signs nobody out.
 * @property {boolean} [quiet] The answer takes time by its nature, so waiting for it is no news.
 */

/**
 * Calls the API. A repeatable call outlasts a lost connection: it is sent until it is answered.
 * So is every POST, under one `Idempotency-Key`, which makes the server do it once.
 * @template {Api.Method} Method
 * @template {Api.PathsWith<Method>} Path
 * @param {Method} method
 * @param {Path} path
 * @param {Api.Input<Method, Path> & RequestOptions} input
 * @returns {Promise<Api.Answer<Method, Path>>}
 */
export async function call(method, path, input) {
  const { signal, token, quiet = false, repeatable = method === "get" || method === "put" } = input;
  const key = input.key ?? (method === "post" && !repeatable ? newKey() : undefined);
  const url = urlOf(path, /** @type {Address} */ (input));
  const setWaiting = waitingFlag();
  // A slow answer and a server that hangs look alike, until a quick question goes unanswered too.
  const watch = quiet
    ? setTimeout(() => probe(signal), PROBE_DELAY)
    : setTimeout(() => setWaiting(true), SLOW);
  try {
    for (let pause = FIRST_PAUSE; ; pause = Math.min(pause * 2, LONGEST_PAUSE)) {
      try {
        return await send(method, url, { body: input.body, key, token, signal });
      } catch (error) {
        if (!((repeatable || key) && error instanceof ApiError && error.passing)) throw error;
        setWaiting(!quiet || error.code === "offline");
        // Spread out, so that a restarted server is not met by everyone at once.
        await rest(
          Math.max(error.retryAfter, pause * (0.5 + Math.random() / 2)),
          input.until ?? signal,
        );
      }
    }
  } finally {
    clearTimeout(watch);
    setWaiting(false);
  }
}

/**
 * @param {string} template
 * @param {Address} address
 */
function urlOf(template, { path = {}, query = {} }) {
  const filled = template.replace(/{(\w+)}/g, (_, name) => encodeURIComponent(path[name] ?? ""));
  return new URL(filled.slice(1) + queryString(query), ROOT);
}

/** An `Idempotency-Key`. Not `crypto.randomUUID`, which a page without HTTPS lacks. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {AbortSignal} [signal] */
function probe(signal) {
  call("get", "/v1", { token: null, signal }).catch(() => {});
}

/**
 * A pause that ends early when the device comes back online.
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 */
async function rest(milliseconds, signal) {
  const over = new AbortController();
  const online = new Promise((wake) => addEventListener("online", wake, { signal: over.signal }));
  await Promise.race([sleep(milliseconds, signal), online]).finally(() => over.abort());
}

/**
 * @param {string} method
 * @param {URL} url
 * @param {{body: unknown} & Pick<RequestOptions, "key" | "token" | "signal">} request
 */
async function send(method, url, { body, key, token, signal }) {
  const account = token === undefined ? recall("account") : null;
  const bearer = token ?? account?.token;
  // `Authorization` may be needed for a proxy's own password.
  const headers = new Headers(bearer ? { "Citrusy-Token": bearer } : {});
  if (body) headers.set("Content-Type", "application/json");
  if (key) headers.set("Idempotency-Key", key);

  let response;
  let answer;
  try {
    response = await fetch(url, {
      method: method.toUpperCase(),
      headers,
      body: body ? JSON.stringify(body) : null,
      cache: "no-cache",
      signal: anySignal(signal, AbortSignal.timeout(PATIENCE)),
    });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    // No answer, or one that is not JSON, such as a proxy's page for a server that is down.
    signal?.throwIfAborted();
    throw new ApiError({ code: "offline" });
  }
  if (response.ok) return answer;

  if (answer?.code === "unauthorized" && account) setAside(account.token);
  const retryAfter = Number(response.headers.get("Retry-After")) * 1000 || 0;
  throw new ApiError(typeof answer?.code === "string" ? answer : { code: "offline" }, retryAfter);
}

/**
 * Signs out, but keeps the token and the code: the server may only be on the wrong database.
 * @param {string} refusedToken
 */
function setAside(refusedToken) {
  const account = recall("account");
  if (account?.token !== refusedToken) return;
  const others = (recall("formerAccounts") ?? []).filter(({ id }) => id !== account.id);
  remember("formerAccounts", [account, ...others]);
  remember("account", null);
  connection.dispatchEvent(new Event("signedout"));
}
