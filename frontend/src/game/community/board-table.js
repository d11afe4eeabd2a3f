// One page of a leaderboard, as a table.

import { myId } from "../api/account.js";
import { emblem, symbol } from "../board/art.js";
import { linkTo } from "../core/address.js";
import { html } from "../core/dom.js";
import { formatNumber, formatRating, t } from "../texts/translate.js";
import { icon, linkButton } from "../widgets/controls.js";
import { nameOf } from "./blocks.js";
import { playerLink } from "./names.js";

/**
 * @typedef {object} Columns
 * @property {boolean} totals Counts each player's games.
 * @property {boolean} replays Whether the reader may watch the games.
 */

/**
 * @param {Api.Leaderboard} board
 * @param {Api.Leaderboard} before What was shown. Results that it lacks are lit up.
 * @param {Columns} columns
 */
export function boardTable(board, before, columns) {
  if (!board.entries.length) {
    const art = emblem(symbol("basket", 0, -12, 1.7));
    return html("div", { class: "empty" }, art, html("p", {}, t("board.empty")));
  }
  const known = new Set(before.entries.map(identity));
  const rows = board.entries.map((entry) => {
    const element = row(entry, board, columns);
    element.classList.toggle("fresh", !known.has(identity(entry)));
    return element;
  });
  const mine = myEntryElsewhere(board);
  const mark = t(board.rank_by === "rating" ? "rating" : columns.totals ? "board.total" : "score");
  const headings = [t("rank"), t("board.player"), columns.totals && t("board.games"), mark];
  const head = headings.map((text) => text && html("th", { scope: "col" }, text));
  return html(
    "table",
    { "aria-label": t("nav.leaderboard"), tabindex: -1, "data-key": "board" },
    html("thead", {}, html("tr", {}, head)),
    html("tbody", {}, rows),
    mine && html("tfoot", {}, row(mine, board, columns)),
  );
}

/**
 * The reader's own entry, if it is on another page.
 * @param {Api.Leaderboard} board
 */
export function myEntryElsewhere({ entries, me }) {
  return entries.some(({ player }) => player.id === me?.player.id) ? null : me;
}

/** @param {Api.Entry} entry */
const identity = ({ player, score }) => `${player.id} ${score}`;

/**
 * @param {Api.Entry} entry
 * @param {Api.Leaderboard} board
 * @param {Columns} columns
 */
function row({ rank, player, games, score, rating, game_id }, { variant }, { totals, replays }) {
  const mine = player.id === myId();
  const replay =
    replays &&
    game_id &&
    linkButton(icon("play"), linkTo(`review/${game_id}`), {
      class: "button round quiet small watch",
      "aria-label": t("board.watch", { name: nameOf(player) }),
      "data-key": `watch-${game_id}`,
    });
  const ending = [mine && html("span", { class: "tag" }, t("you")), replay];
  return html(
    "tr",
    { "data-player": player.id, ...(mine && { class: "mine", tabindex: -1, "data-key": "mine" }) },
    html("td", {}, html("span", { class: "rank", "data-rank": rank }, formatNumber(rank))),
    html("th", { scope: "row" }, html("div", {}, playerLink(player, "board", variant), ending)),
    totals && html("td", { class: "games" }, formatNumber(games)),
    html("td", {}, rating === null ? formatNumber(score) : formatRating(rating)),
  );
}
