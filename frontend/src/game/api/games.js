// Starting, loading and previewing games.

import { go, linkTo } from "../core/address.js";
import { remember } from "../core/storage.js";
import { anySignal } from "../core/timing.js";
import { call } from "./client.js";
import { movesSettled } from "./moves.js";

/** Brings the legal moves and their previews along, so that a turn is one round trip. */
const query = /** @type {const} */ ({ include: "legal_moves" });

/** Its first lesson needs no turn of a card, and its second teaches one. */
const GUIDED_SEED = "first-grove-11";

/** @type {Api.Game | null} */
let handedOver = null;

/**
 * Keeps a game that has just come for the screen that is about to ask for it.
 * @param {Api.Game} game
 */
export function handOver(game) {
  handedOver = game;
  return game;
}

let starting = new AbortController();

/**
 * Of the starts that wait for the server, only the last one that was pressed is still wanted.
 * @param {Api.NewGame} body
 * @param {{signal: AbortSignal, token?: null}} options
 */
async function deal(body, { signal, token }) {
  starting.abort();
  starting = new AbortController();
  const input = { body, query, token, signal: anySignal(signal, starting.signal) };
  return handOver(await call("post", "/v1/games", input)).id;
}

/**
 * Starts a game, or finds the player's game in that contest, and opens it.
 * @param {Api.NewGame} body
 * @param {AbortSignal} signal
 */
export async function startGame(body, signal) {
  const id = await deal(body, { signal });
  if (body.mode === "free") remember("freeGame", id);
  go(linkTo(`game/${id}`));
}

/**
 * Starts the guided game, which is a free game of a deal that suits its lessons. Gives its link.
 * @param {AbortSignal} signal
 */
export async function startGuidedGame(signal) {
  const id = await deal({ mode: "free", seed: GUIDED_SEED }, { signal, token: null });
  const from = location.hash.slice("#/".length);
  return linkTo(`game/${id}`, { guided: "yes", from: from || null });
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function loadGame(id, signal) {
  const game = handedOver;
  handedOver = null;
  if (game?.id === id) return game;
  await movesSettled();
  return await call("get", "/v1/games/{id}", { path: { id }, query, signal });
}

/**
 * What a move would do. If it is illegal, this throws the reason.
 * @param {string} id
 * @param {Api.Move} body
 * @param {AbortSignal} signal
 */
export function previewMove(id, body, signal) {
  return call("post", "/v1/games/{id}/preview", { path: { id }, body, repeatable: true, signal });
}
