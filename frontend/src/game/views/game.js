import { refusedWith } from "../api/client.js";
import { loadGame } from "../api/games.js";
import { recall, remember } from "../core/storage.js";
import { resultScreen } from "../results/result.js";
import { tableScreen } from "../table/table.js";

/** @type {import("../core/router.js").View} */
export async function gameView(visit) {
  const stopOffering = () => recall("freeGame") === visit.id && remember("freeGame", null);
  const game = await loadGame(visit.id, visit.signal).catch((error) => {
    if (refusedWith(error, "not_found")) stopOffering();
    throw error;
  });
  if (game.status === "playing") return tableScreen(game, visit);
  stopOffering();
  return resultScreen(game, visit);
}
