// A leaderboard that keeps itself up to date.

import { myId } from "../api/account.js";
import { watchBoard } from "../api/live.js";
import { emblem, symbol } from "../board/art.js";
import { linkTo } from "../core/address.js";
import { fill, html } from "../core/dom.js";
import { throttled } from "../core/timing.js";
import { formatNumber, t } from "../texts/translate.js";
import { actions, button, icon, linkButton } from "./controls.js";
import { report } from "./notices.js";

/** @import { BoardSource, Paging } from "../api/contests.js" */

/** A signed-in player's view is fetched anew when the stream speaks, but no oftener than this. */
const REFRESH_PAUSE = 2_000;

/**
 * @param {BoardSource} source
 * @param {AbortSignal} signal
 * @param {{top?: number, totals?: boolean}} [look] `top` shows only so many, without paging.
 *   `totals` counts each player's games.
 */
export async function liveStandings(source, signal, { top, totals = false } = {}) {
  const element = html("div", { class: "standings" });
  /** @type {Paging} */
  let paging = { limit: top };
  let board = await source.load(paging, signal);

  /** @param {Api.Leaderboard} next */
  function show(next, compare = true) {
    const known = new Set(board.entries.map(identity));
    board = next;
    const entries = board.entries.slice(0, top);
    const rows = entries.map((entry) => row(entry, totals, compare && !known.has(identity(entry))));
    const elsewhere = !entries.some((entry) => entry.player.id === myId()) && board.me;
    const state = html("span", { class: board.final ? "tag" : "tag live" });
    fill(state, t(board.final ? "board.final" : "board.live"));
    const players = html("span", {}, t("board.players", { count: board.players }));
    fill(
      element,
      html("p", { class: "standings-summary" }, players, state),
      rows.length ? table(rows, elsewhere && row(elsewhere, totals, false), totals) : nobody(),
      !top && pager(Boolean(elsewhere)),
    );
  }

  /** @param {boolean} offerMe */
  function pager(offerMe) {
    /**
     * @param {"previous" | "next" | "board.me"} key
     * @param {Paging} to
     */
    const turner = (key, to) => button(t(key), () => turnTo(to), { "data-key": key });
    const { previous, next } = board;
    const buttons = [
      previous && turner("previous", { cursor: previous }),
      offerMe && turner("board.me", { around: "me" }),
      next && turner("next", { cursor: next }),
    ].filter((each) => each instanceof Element);
    return buttons.length > 0 && actions(buttons);
  }

  /** @param {Paging} next */
  async function turnTo(next) {
    paging = next;
    const page = await source.load(next, signal);
    if (paging === next) show(page, false);
    element.scrollIntoView({ block: "nearest" });
  }

  const refresh = throttled(REFRESH_PAUSE, async () => {
    const asked = paging;
    const page = await source.load(asked, signal);
    if (paging === asked) show(page);
  });

  /** @param {Api.Leaderboard} topPage */
  function onEvent(topPage) {
    if (source.streamsItself && !myId() && !paging.cursor) show(topPage);
    else refresh().catch(report);
  }

  show(board, false);
  if (!board.final) watchBoard(source.events, onEvent, signal);
  return element;
}

/** @param {Api.Entry} entry */
const identity = ({ player, score }) => `${player.id} ${score}`;

/**
 * @param {HTMLElement[]} rows
 * @param {HTMLElement | false | null} mine The player's own, when it is not among them.
 * @param {boolean} totals
 */
function table(rows, mine, totals) {
  const headings = [t("rank"), t("board.player"), totals && t("board.games"), t("score")];
  const head = headings.map((text) => text && html("th", { scope: "col" }, text));
  return html(
    "table",
    {},
    html("thead", {}, html("tr", {}, head)),
    html("tbody", {}, rows),
    mine && html("tfoot", {}, mine),
  );
}

/**
 * @param {Api.Entry} entry
 * @param {boolean} totals
 * @param {boolean} fresh
 */
function row({ rank, player, games, score, game_id }, totals, fresh) {
  const mine = player.id === myId();
  const replay =
    game_id &&
    linkButton(icon("play"), linkTo(`review/${game_id}`), {
      class: "button round quiet small",
      "aria-label": t("board.watch", { name: player.name }),
      "data-key": `watch-${game_id}`,
    });
  const you = mine && html("span", { class: "tag" }, t("you"));
  const element = html(
    "tr",
    {},
    html("td", {}, html("span", { class: "rank", "data-rank": rank }, formatNumber(rank))),
    html("th", { scope: "row" }, html("div", {}, html("bdi", {}, player.name), you, replay)),
    totals && html("td", { class: "games" }, formatNumber(games)),
    html("td", {}, formatNumber(score)),
  );
  element.classList.toggle("mine", mine);
  element.classList.toggle("fresh", fresh);
  return element;
}

function nobody() {
  const art = emblem(symbol("basket", 0, -12, 1.7));
  return html("div", { class: "empty" }, art, html("p", {}, t("board.empty")));
}
