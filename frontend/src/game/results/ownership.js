import { myId } from "../api/account.js";

/**
 * Whose game it is, unless it is the reader's.
 * @param {Pick<Api.Game, "player">} game
 */
export function otherPlayer({ player }) {
  return player && player.id !== myId() ? player : null;
}
