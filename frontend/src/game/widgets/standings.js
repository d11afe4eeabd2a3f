// A leaderboard that keeps itself up to date.

import { live, PACE } from "../api/live.js";
import { myBlocks } from "../community/blocks.js";
import { boardTable, myEntryElsewhere } from "../community/board-table.js";
import { linkToPage, loadPage, pagingInAddress } from "../community/paging.js";
import { drawIfStill, withTrueNames } from "../community/rows-in-view.js";
import { assign, fill, html } from "../core/dom.js";
import { t } from "../texts/translate.js";
import { actions, button } from "./controls.js";

/** @import { BoardSource, Paging } from "../api/contests.js" */
/** @import { Page } from "../community/paging.js" */

/**
 * @typedef {object} Options
 * @property {number} [top] Shows only so many, without paging.
 * @property {boolean} [totals] Counts each player's games.
 * @property {boolean} [replays] False if the reader may not watch the games.
 * @property {number} [pace] While it is not final.
 * @property {string} [date] A date within the board's period, for the addresses of its pages.
 * @property {(board: Api.Leaderboard) => unknown} [onChange]
 */

/**
 * @param {BoardSource} source
 * @param {import("../core/router.js").Visit} visit
 * @param {Options} [options]
 */
export async function liveStandings(source, visit, options = {}) {
  const { signal } = visit;
  const { top, totals = false, replays = true, pace = PACE.quick, date, onChange } = options;
  let [latest] = await Promise.all([
    loadPage(source, top ? { limit: top } : pagingInAddress(), signal),
    myBlocks.known(),
  ]);
  /** It lags behind `latest` while drawing that would move the rows being read. */
  let shown = latest.board;
  let isCurrent = true;

  const [count, state] = [html("span"), html("span")];
  const summary = html("p", { class: "standings-summary" }, count, state);
  const news = html("div", { class: "standings-news", role: "status" });
  const sheet = html("div", { class: "standings-sheet" });
  const element = html("div", { class: "standings" }, summary, news, sheet);

  function summarize() {
    const { players, final } = latest.board;
    const word = final ? "final" : isCurrent ? "live" : "behind";
    fill(count, t("board.players", { count: players }));
    fill(assign(state, { class: `tag ${word}` }), t(`board.${word}`));
  }

  /** @param {Api.Leaderboard} board */
  function draw(board = latest.board, before = shown) {
    shown = board;
    summarize();
    fill(sheet, boardTable(board, before, { totals, replays }), !top && pager(board, turnTo));
    if (board === latest.board) fill(news);
  }

  const catchUp = () => shown === latest.board || drawIfStill(element, shown, latest.board, draw);

  function showNews() {
    draw();
    sheet.querySelector("table")?.focus({ preventScroll: true });
  }

  /** @param {Page} page */
  function update(page) {
    if (JSON.stringify(page) === JSON.stringify(latest)) return draw(shown);
    if (page.paging.cursor !== latest.paging.cursor) {
      history.replaceState(history.state, "", linkToPage(page.paging));
    }
    latest = page;
    onChange?.(page.board);
    if (top) return draw();
    if (catchUp()) return;
    draw(withTrueNames(shown, page.board));
    if (news.hasChildNodes()) return;
    fill(news, button(t("board.news"), showNews, { class: "button primary" }));
  }

  /** @param {Paging} paging */
  async function turnTo(paging) {
    latest = await loadPage(source, paging, signal);
    history.pushState(null, "", linkToPage(latest.paging, date));
    draw(latest.board, latest.board);
    startReading(element, latest.paging);
  }

  await live(visit, {
    async ask(again) {
      const asked = latest;
      const page = again ? await loadPage(source, asked.paging, signal) : asked;
      return latest === asked ? page : latest;
    },
    draw: update,
    pace: () => (latest.board.final ? PACE.slow : pace),
    onState(current) {
      isCurrent = current;
      summarize();
    },
  });
  if (top) onChange?.(shown);
  addEventListener("scroll", catchUp, { passive: true, signal });
  return element;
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
