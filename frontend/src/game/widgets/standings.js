// A leaderboard that keeps itself up to date.

import { myId } from "../api/account.js";
import { keepFresh, watchBoard } from "../api/live.js";
import { myBlocks, onBlocksChange } from "../community/blocks.js";
import { boardTable, myEntryElsewhere } from "../community/board-table.js";
import { linkToPage, loadPage, pagingInAddress } from "../community/paging.js";
import { drawIfStill } from "../community/rows-in-view.js";
import { fill, html } from "../core/dom.js";
import { anySignal } from "../core/timing.js";
import { t } from "../texts/translate.js";
import { actions, button } from "./controls.js";

/** @import { BoardSource, Paging } from "../api/contests.js" */
/** @import { Page } from "../community/paging.js" */

/**
 * @typedef {object} Options
 * @property {number} [top] Shows only so many, without paging.
 * @property {boolean} [totals] Counts each player's games.
 * @property {boolean} [replays] False if the reader may not watch the games.
 * @property {string} [date] A date within the board's period, for the addresses of its pages.
 * @property {() => void} [onChange] Called when the board has changed.
 */

/**
 * @param {BoardSource} source
 * @param {AbortSignal} signal
 * @param {Options} [options]
 */
export async function liveStandings(source, signal, options = {}) {
  const { top, totals = false, replays = true, date, onChange } = options;
  let [latest] = await Promise.all([
    loadPage(source, top ? { limit: top } : pagingInAddress(), signal),
    myBlocks.known(),
  ]);
  /** It lags behind `latest` while drawing that would move the rows being read. */
  let shown = latest.board;

  const becameFinal = new AbortController();

  const summary = html("p", { class: "standings-summary" });
  const news = html("div", { class: "standings-news", role: "status" });
  const sheet = html("div", { class: "standings-sheet" });
  const element = html("div", { class: "standings" }, summary, news, sheet);

  /** @param {Api.Leaderboard} board */
  function draw(board = latest.board, before = shown) {
    shown = board;
    const table = boardTable(board, before, { totals, replays }, signal);
    fill(summary, summarize(latest.board));
    fill(sheet, table, !top && pager(board, turnTo));
    if (board === latest.board) fill(news);
  }

  function drawOrOffer() {
    if (shown === latest.board || drawIfStill(element, shown, latest.board, draw)) return;
    fill(summary, summarize(latest.board));
    if (news.hasChildNodes()) return;
    fill(news, button(t("board.news"), showNews, { class: "button primary" }));
  }

  function showNews() {
    draw();
    sheet.querySelector("table")?.focus({ preventScroll: true });
  }

  /** @param {Page} page */
  function update(page) {
    if (page.paging.cursor !== latest.paging.cursor) {
      history.replaceState(history.state, "", linkToPage(page.paging));
    }
    if (JSON.stringify(page) === JSON.stringify(latest)) return;
    latest = page;
    if (top) draw();
    else drawOrOffer();
    onChange?.();
    if (page.board.final) becameFinal.abort();
  }

  /** @param {Paging} paging */
  async function turnTo(paging) {
    latest = await loadPage(source, paging, signal);
    history.pushState(null, "", linkToPage(latest.paging, date));
    draw(latest.board, latest.board);
    startReading(element, latest.paging);
  }

  function follow() {
    async function ask() {
      const asked = latest;
      const page = await loadPage(source, asked.paging, signal);
      if (latest === asked) update(page);
    }
    /** @param {Api.Leaderboard} topPage */
    function onEvent(topPage) {
      const { paging } = latest;
      const board = { ...topPage, entries: topPage.entries.slice(0, top) };
      const isThisPage = source.streamsItself && !latest.board.previous;
      if (isThisPage && publicPart(board) === publicPart(latest.board)) return;
      if (isThisPage && !myId()) update({ paging, board });
      else void refresh();
    }
    const following = anySignal(signal, becameFinal.signal);
    const isStreaming = watchBoard(source.events, onEvent, following);
    const refresh = keepFresh(ask, following, () => source.announcesAll && isStreaming());
  }

  draw();
  if (!shown.final) follow();
  onBlocksChange(() => draw(shown), signal);
  addEventListener("scroll", drawOrOffer, { passive: true, signal });
  return element;
}

/** @param {Api.Leaderboard} board */
const publicPart = ({ players, final, entries }) => JSON.stringify([players, final, entries]);

/** @param {Api.Leaderboard} board */
function summarize({ players, final }) {
  return [
    html("span", {}, t("board.players", { count: players })),
    html("span", { class: final ? "tag" : "tag live" }, t(final ? "board.final" : "board.live")),
  ];
}

/**
 * @param {Api.Leaderboard} board
 * @param {(paging: Paging) => Promise<void>} turnTo
 */
function pager(board, turnTo) {
  /**
   * @param {"previous" | "next" | "board.me"} key
   * @param {Paging} to
   */
  const turner = (key, to) => button(t(key), () => turnTo(to), { "data-key": key });
  const buttons = [
    board.previous && turner("previous", { cursor: board.previous }),
    myEntryElsewhere(board) && turner("board.me", { around: "me" }),
    board.next && turner("next", { cursor: board.next }),
  ].filter((each) => each instanceof Element);
  return buttons.length > 0 && actions(buttons);
}

/**
 * Takes the eye and the keyboard to the top of a new page, or to the row that was asked for.
 * @param {Element} standings
 * @param {Paging} paging
 */
function startReading(standings, { around }) {
  const mine = around && standings.querySelector("tbody .mine");
  if (mine) mine.scrollIntoView({ block: "center" });
  else standings.scrollIntoView({ block: "start" });
  const target = mine ?? standings.querySelector("table");
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

/** The `onArrival` of a screen with a board: an address may ask for the player's own row. */
export function goToRowAskedFor() {
  const standings = document.querySelector(".standings");
  const paging = pagingInAddress();
  if (standings && paging.around) startReading(standings, paging);
}
