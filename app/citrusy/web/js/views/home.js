// Today's deal, one tap away.

import { myProfile } from "../api/account.js";
import { loadDay, periodBoard } from "../api/contests.js";
import { startGame } from "../api/games.js";
import { emblem, symbol } from "../board/art.js";
import { stillLife } from "../board/sketches.js";
import { linkTo, ROOT } from "../core/address.js";
import { html } from "../core/dom.js";
import { recall } from "../core/storage.js";
import { formatDate, t } from "../texts/translate.js";
import { actions, button, figures, linkButton, panel } from "../widgets/controls.js";
import { countdown } from "../widgets/countdown.js";
import { entrance } from "../widgets/entrance.js";
import { lessons, showGuide } from "../widgets/guide.js";
import { liveStandings } from "../widgets/standings.js";

/** @type {import("../core/router.js").View} */
export async function homeView({ signal }) {
  const [day, recipesDay, me, standings] = await Promise.all([
    loadDay("today", "classic", signal),
    loadDay("today", "recipes", signal),
    myProfile(signal),
    liveStandings(periodBoard("today", "classic"), signal, { top: 5 }),
  ]);
  const guide = html(
    "section",
    { class: "primer" },
    html("h2", {}, t("guide")),
    lessons(["overlap", "match", "grow"]),
    button(t("guide.all"), showGuide, { class: "button quiet" }),
  );
  const board = panel(
    t("home.board"),
    standings,
    html("a", { class: "more", href: linkTo("leaderboard") }, t("board.whole")),
  );
  const others = html("div", { class: "stack" }, recipes(recipesDay, signal), freePlay(signal));
  const element = html(
    "div",
    { class: "page home" },
    hero(day, me?.stats.classic.streak ?? 0, signal),
    !me?.stats.classic.played && guide,
    html("div", { class: "columns" }, others, board),
    html(
      "footer",
      {},
      `${t("home.credit")} · `,
      html("a", { href: `${ROOT.href}docs` }, t("home.api")),
    ),
  );
  return { title: "", element, dated: true };
}

/**
 * @param {Api.Day} day
 * @param {number} streak
 * @param {AbortSignal} signal
 */
function hero(day, streak, signal) {
  const mine = day.my_game;
  const done = mine?.status === "finished";
  const key = /** @type {const} */ ({ date: "today", variant: "classic" });
  const words = html(
    "div",
    { class: "hero-words" },
    html(
      "p",
      { class: "eyebrow" },
      `${t("deal", { number: day.number })} · ${formatDate(day.date)}`,
    ),
    html("h1", {}, t(done ? "home.done" : "home.title")),
    done
      ? figures([
          [t("score"), mine.score],
          [t("rank"), mine.rank],
          [t("stats.streak"), streak],
        ])
      : html("p", { class: "lead" }, streak ? t("home.streak", { count: streak }) : t("home.lead")),
    entrance(day, key, t("home.play"), signal, "button primary large"),
    html("p", { class: "remark" }, `${t("home.next")} `, countdown(day.closes_at, signal)),
  );
  return html("section", { class: "hero" }, words, stillLife());
}

/**
 * @param {Api.Day} day
 * @param {AbortSignal} signal
 */
function recipes(day, signal) {
  const key = /** @type {const} */ ({ date: "today", variant: "recipes" });
  const way = entrance(day, key, t("home.recipes.play"), signal, "button");
  return offer(symbol("jar"), t("home.recipes"), t("home.recipes.text"), [way]);
}

/** @param {AbortSignal} signal */
function freePlay(signal) {
  const unfinished = recall("freeGame");
  return offer(symbol("watering-can"), t("mode.free"), t("home.free.text"), [
    unfinished ? linkButton(t("home.free.continue"), linkTo(`game/${unfinished}`)) : null,
    button(t("home.free.play"), () => startGame({ mode: "free" }, signal)),
    button(t("home.free.recipes"), () => startGame({ mode: "free", variant: "recipes" }, signal), {
      class: "button quiet",
    }),
  ]);
}

/**
 * @param {SVGElement} art
 * @param {string} title
 * @param {string} text
 * @param {(HTMLElement | null)[]} buttons
 */
function offer(art, title, text, buttons) {
  const words = [html("h2", {}, title), html("p", {}, text)];
  return html("section", { class: "panel offer" }, emblem(art), words, actions(buttons));
}
