// What this browser knows of the player's efforts not to lose their account.

import { myId } from "../api/account.js";
import { recall, remember } from "../core/storage.js";

/** @returns {import("../core/storage.js").Remembered["safekeeping"]} */
export function safekeeping() {
  const player = myId() ?? "";
  const kept = recall("safekeeping");
  return kept?.player === player ? kept : { player, askedAt: 0, codeSaved: false };
}

/** @param {boolean} codeSaved Whether the player has taken a copy of the recovery code. */
export function noteCodeSaved(codeSaved) {
  remember("safekeeping", { ...safekeeping(), codeSaved });
}

/**
 * @param {number} askedAt
 * @param {string} [openOn] The game whose result goes on asking.
 */
export function noteAsked(askedAt, openOn) {
  remember("safekeeping", { ...safekeeping(), askedAt, openOn });
}
