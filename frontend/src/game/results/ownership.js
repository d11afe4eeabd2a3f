import { myId } from "../api/account.js";

/**
 * Whose game it is, unless it is the reader's. Others can read it once its contest is final.
 * @param {Api.Game} game
 */
export function otherPlayer({ player }) {
  return player && player.id !== myId() ? player : null;
}
