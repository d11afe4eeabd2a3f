// Where a day or a challenge stands, and the player's game in it.

/** @typedef {Api.Day | Api.Challenge} Contest */

/** @param {Contest["my_game"]} game */
export function outcomeOf(game) {
  if (!game) return null;
  if (game.voided) return "voided";
  if (!game.ranked) return "late";
  return game.status === "finished" ? "counted" : "unfinished";
}
