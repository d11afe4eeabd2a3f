// Today's deal, one tap away.

import { alreadyPlayButton } from "../account/sign-in.js";
import { myProfile } from "../api/account.js";
import { periodBoard } from "../api/contests.js";
import { startGame, startGuidedGame } from "../api/games.js";
import { streakAtStake, unfinishedYesterday } from "../api/grace.js";
import { movesSettled } from "../api/moves.js";
import { atServerTime, todaysDeal } from "../api/today.js";
import { emblem, symbol } from "../board/art.js";
import { stillLife } from "../board/sketches.js";
import { linkTo } from "../core/address.js";
import { html } from "../core/dom.js";
import { recall } from "../core/storage.js";
import { formatClock, formatDate, t } from "../texts/translate.js";
import { actions, button, figures, linkButton, panel, remark } from "../widgets/controls.js";
import { countdown } from "../widgets/countdown.js";
import { entrance } from "../widgets/entrance.js";
import { lessons, showGuide } from "../widgets/guide.js";
import { liveStandings } from "../widgets/standings.js";

/** @type {import("../core/router.js").View} */
export async function homeView(visit) {
  const { signal, reload } = visit;
  await movesSettled();
  const [day, recipesDay, me, standings, unfinished] = await Promise.all([
    todaysDeal.classic.afresh(),
    todaysDeal.recipes.afresh(),
    myProfile.afresh(),
    liveStandings(periodBoard("today", "classic"), signal, { top: 5 }),
    unfinishedYesterday(signal),
  ]);
  const reminders = await Promise.all(unfinished.map((each) => reminder(each, signal)));
  for (const { final_at } of unfinished) atServerTime(final_at, reload, signal);
  // While yesterday's game is open, the streak is not known yet: its reminder speaks of it.
  const undecided = unfinished.some(({ variant }) => variant === "classic");
  const streak = undecided ? null : (me?.stats.classic.streak ?? 0);
  const isNew = !(me?.stats.classic.played || me?.stats.recipes.played);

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
    reminders,
    hero(day, streak, isNew, visit),
    isNew && guide,
    html("div", { class: "columns" }, others, board),
  );
  return { title: "", element, dated: true };
}

/**
 * @param {Api.Day} day Yesterday, with a game that is not finished.
 * @param {AbortSignal} signal
 */
async function reminder(day, signal) {
  const streak = await streakAtStake(day, signal);
  const deadline = t("grace.text", { time: formatClock(day.final_at) });
  const label = t(day.variant === "recipes" ? "grace.finish.recipes" : "grace.finish");
  return html(
    "section",
    { class: "panel reminder" },
    html("h2", {}, t("grace")),
    html("p", {}, deadline, streak > 0 && ` ${t("grace.streak", { count: streak })}`),
    actions(
      linkButton(label, linkTo(`game/${day.my_game?.id}`), { class: "button primary" }),
      remark(`${t("grace.left")} `, countdown(day.final_at, signal)),
    ),
  );
}

/**
 * @param {Api.Day} day
 * @param {number | null} streak
 * @param {boolean} isNew Whether the player has yet to finish a daily game.
 * @param {import("../core/router.js").Visit} visit
 */
function hero(day, streak, isNew, visit) {
  const { signal } = visit;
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
    done && !mine.voided
      ? figures([
          [t("score"), mine.score],
          [t("rank"), mine.rank],
          [t("stats.streak"), streak],
        ])
      : html("p", { class: "lead" }, streak ? t("home.streak", { count: streak }) : t("home.lead")),
    mine?.voided && remark(t("table.voided")),
    entrance(day, key, t("home.play"), signal, "button primary large"),
    isNew && !mine && !recall("guided") && button(t("tutor.offer"), () => startGuidedGame(signal)),
    html("p", { class: "remark" }, `${t("home.next")} `, countdown(day.closes_at, signal)),
    isNew && alreadyPlayButton(visit),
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
