// Sending moves. A move is kept in storage until the server has answered it, so it outlasts its
// screen, a reload and a closed tab.

import { recall, remember } from "../core/storage.js";
import { myId } from "./account.js";
import { call } from "./client.js";

/** @typedef {{move: Api.Move, player: string | null}} PendingMove */

/**
 * The moves that this page is sending, by game and turn.
 * @type {Map<string, Promise<Api.Game>>}
 */
const deliveries = new Map();

/**
 * Safe to repeat: the server takes a move that it already has as done. The move's `turn` keeps it
 * from being played on a later turn.
 * @param {string} id
 * @param {Api.Move} move
 */
export function playMove(id, move) {
  const pending = { move, player: myId() };
  remember("pendingMoves", { ...recall("pendingMoves"), [id]: pending });
  return deliver(id, pending);
}

/**
 * The move that some page of this browser has placed on this turn, and not yet got through.
 * @param {Api.Game} game
 */
export function keptMove({ id, turn }) {
  const pending = recall("pendingMoves")?.[id];
  return pending && isMine(pending) && pending.move.turn === turn ? pending.move : null;
}

/** Sends what another page has left unsent. Gives a promise for each move. */
export function sendPendingMoves() {
  return Object.entries(recall("pendingMoves") ?? {})
    .filter(([id, pending]) => isMine(pending) && !deliveries.has(`${id} ${pending.move.turn}`))
    .map(([id, pending]) => deliver(id, pending));
}

export function isSendingMove() {
  return deliveries.size > 0;
}

/** Whoever shows the player's games waits for this, lest they be shown a move behind. */
export function movesSettled() {
  return Promise.allSettled(deliveries.values());
}

/** @param {PendingMove} pending */
const isMine = ({ player }) => player === null || player === myId();

/**
 * @param {string} id
 * @param {PendingMove} pending
 */
function deliver(id, pending) {
  const turn = `${id} ${pending.move.turn}`;
  const underWay = deliveries.get(turn);
  if (underWay) return underWay;
  const delivery = send(id, pending.move).finally(() => {
    deliveries.delete(turn);
    // A player who was signed out meanwhile may come back. Another tab may have kept a later move.
    const { [id]: kept, ...others } = recall("pendingMoves") ?? {};
    if (!isMine(pending) || JSON.stringify(kept) !== JSON.stringify(pending)) return;
    remember("pendingMoves", Object.keys(others).length > 0 ? others : null);
  });
  deliveries.set(turn, delivery);
  return delivery;
}

/**
 * @param {string} id
 * @param {Api.Move} body
 */
async function send(id, body) {
  const query = /** @type {const} */ ({ include: "legal_moves" });
  const input = { path: { id }, query, body, repeatable: true };
  const game = await call("post", "/v1/games/{id}/moves", input);
  remember("lastMove", { game: id, moves: game.moves.length });
  return game;
}
