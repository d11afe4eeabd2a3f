// Which page of a board is shown. It stands in the address, so Back and a reload return to it.

import { myId } from "../api/account.js";
import { refusedWith } from "../api/client.js";
import { linkTo } from "../core/address.js";

/** @import { BoardSource, Paging } from "../api/contests.js" */
/** @typedef {{paging: Paging, board: Api.Leaderboard}} Page */

function address() {
  const [path = "", query] = location.hash.slice("#/".length).split("?");
  return { path, options: Object.fromEntries(new URLSearchParams(query)) };
}

/** @returns {Paging} */
export function pagingInAddress() {
  const { cursor, around } = address().options;
  if (cursor) return { cursor };
  return around === "me" && myId() ? { around } : {};
}

/**
 * The link to another page of the board that is shown.
 * @param {Paging} paging
 * @param {string} [date] Names the board, since a cursor into today's is no use tomorrow.
 */
export function linkToPage({ cursor, around }, date) {
  const { path, options } = address();
  return linkTo(path, { ...options, date: date ?? options.date, cursor, around });
}

/**
 * Loads a page, or the one that stands in for it.
 * @param {BoardSource} source
 * @param {Paging} paging
 * @param {AbortSignal} signal
 * @returns {Promise<Page>}
 */
export async function loadPage(source, paging, signal) {
  const board = await source(paging, signal).catch((error) => {
    if (paging.cursor && refusedWith(error, "invalid_cursor")) return null;
    throw error;
  });
  if (board && !paging.cursor) return { paging, board };
  // A cursor back to the top gives only the rows above it, which may be fewer than a page.
  if (!board?.previous) return loadPage(source, {}, signal);
  if (!board.entries.length) return loadPage(source, { cursor: board.previous }, signal);
  return { paging, board };
}
