// Other players' names, as this player is to see them.

import { myId } from "../api/account.js";
import { linkTo } from "../core/address.js";
import { asName, html } from "../core/dom.js";
import { formatList, t } from "../texts/translate.js";
import { isBlocked, nameOf } from "./blocks.js";

/** @import { Player } from "./blocks.js" */

const MOST_NAMED = 3;

/**
 * A name that leads to its player's page.
 * @param {Player} player
 * @param {string} list Tells apart the links of a player who is in two lists on one screen.
 * @param {string} [variant]
 */
export function playerLink(player, list, variant) {
  const href = linkTo(`player/${player.id}`, { variant: variant === "recipes" ? variant : null });
  const name = html("bdi", { class: isBlocked(player) && "blocked" }, nameOf(player));
  return html("a", { class: "name", href, "data-key": `${list}-${player.id}` }, name);
}

/**
 * Those who share a place, for a sentence.
 * @param {readonly Player[]} players
 */
export function namesOf(players) {
  if (players.length > MOST_NAMED) return t("board.players", { count: players.length });
  return formatList(players.map((each) => (each.id === myId() ? t("me") : asName(nameOf(each)))));
}
