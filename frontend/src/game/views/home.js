// Today's deal, one tap away, and how things stand among friends.

import { alreadyPlayButton } from "../account/returning.js";
import { myId, myProfile, myStandings } from "../api/account.js";
import { periodBoard } from "../api/contests.js";
import { startGame, startGuidedGame } from "../api/games.js";
import { isGraceTime, streakAtStake, streakNow, unfinishedYesterday } from "../api/grace.js";
import { live } from "../api/live.js";
import { movesSettled } from "../api/moves.js";
import { todaysDeal } from "../api/today.js";
import { emblem, symbol } from "../board/art.js";
import { stillLife } from "../board/sketches.js";
import { myBlocks } from "../community/blocks.js";
import { leaguesPanel } from "../community/places.js";
import { go, linkTo } from "../core/address.js";
import { fill, html } from "../core/dom.js";
import { recall, remember } from "../core/storage.js";
import { formatClock, formatDate, t } from "../texts/translate.js";
import { actions, button, figures, linkButton, panel, remark } from "../widgets/controls.js";
import { countdown } from "../widgets/countdown.js";
import { entrance } from "../widgets/entrance.js";
import { lessons, showGuide } from "../widgets/guide.js";
import { liveStandings } from "../widgets/standings.js";

/** @import { View } from "../core/router.js" */
/** @typedef {Awaited<ReturnType<typeof loadHome>>} Home */

/** @type {View} */
export async function homeView(visit) {
  const { signal } = visit;
  const words = html("div", { class: "hero-words" });
  const hero = html("section", { class: "hero" }, words, stillLife());
  const [reminders, offers] = [html("div", { class: "stack" }), html("div", { class: "stack" })];
  const columns = html("div", { class: "columns" }, offers);
  /** @type {string | null} */
  let ending = null;
  /** @type {Api.Leaderboard | null} The rank is told from it, so that the two never differ. */
  let board = null;
  let drawWords = () => {};

  async function addBoard() {
    const standings = await liveStandings(periodBoard("today", "classic"), visit, {
      top: 5,
      onChange(latest) {
        board = latest;
        drawWords();
      },
    });
    const whole = html("a", { class: "more", href: linkTo("leaderboard") }, t("board.whole"));
    columns.append(panel(t("home.board"), standings, whole));
  }

  /**
   * @param {Home} latest
   * @param {AbortSignal} shown
   */
  function draw(latest, shown) {
    const { day, recipesDay, standings, pending } = latest;
    ending ??= takeEndedStreak(latest);
    const timer = countdown(day.closes_at, shown);
    drawWords = () =>
      fill(words, heroWords(latest, { rank: board?.me?.rank, ending, timer }, signal));
    drawWords();
    fill(
      reminders,
      pending.map((each) => reminder(each, shown)),
    );
    fill(offers, recipes(recipesDay, signal), freePlay(signal));
    if (!standings?.leagues.length) return;
    fill(hero, words, leaguesPanel(standings.leagues, !latest.isGraceTime));
  }

  await movesSettled();
  const isGuest = !myId();
  const [{ first }] = await Promise.all([
    live(visit, { ask: (again) => loadHome(again, signal), draw }),
    isGuest && addBoard(),
  ]);
  const { isNew, standings } = first;
  if (!isGuest && !standings?.leagues.length) await addBoard();
  const element = html("div", { class: "page home" }, reminders, hero, isNew && primer(), columns);
  return { title: "", element };
}

/**
 * @param {boolean} again
 * @param {AbortSignal} signal
 */
async function loadHome(again, signal) {
  const [day, recipesDay, standings, me, unfinished] = await Promise.all([
    todaysDeal.classic.afresh(),
    todaysDeal.recipes.afresh(),
    myStandings("classic", signal),
    again ? myProfile.known() : myProfile.afresh(),
    unfinishedYesterday(signal),
    myBlocks.known(),
  ]);
  const pending = await Promise.all(
    unfinished.map(async (each) => ({ day: each, streak: await streakAtStake(each, signal) })),
  );
  return {
    day,
    recipesDay,
    standings,
    pending,
    streak: await streakNow(standings?.streak ?? 0, unfinished, "classic", signal),
    isGraceTime: isGraceTime(day),
    isNew: !(standings?.latest_streak || me?.stats.recipes.played),
  };
}

/**
 * The words about a streak that has ended, the first time that they are due in this browser.
 * @param {Home} home
 */
function takeEndedStreak({ standings, streak }) {
  const latest = standings?.latest_streak;
  const mark = `${myId()} ${latest?.last_date}`;
  if (streak > 0 || !latest || latest.length < 2 || recall("endedStreak") === mark) return null;
  remember("endedStreak", mark);
  return t("home.streak.ended", { count: latest.length });
}

function primer() {
  return html(
    "section",
    { class: "primer" },
    html("h2", {}, t("guide")),
    lessons(["overlap", "match", "grow"]),
    button(t("guide.all"), showGuide, { class: "button quiet" }),
  );
}

/**
 * @param {Home["pending"][number]} pending Yesterday, with a game that is not finished.
 * @param {AbortSignal} shown
 */
function reminder({ day, streak }, shown) {
  const deadline = t("grace.text", { time: formatClock(day.final_at) });
  const label = t(day.variant === "recipes" ? "grace.finish.recipes" : "grace.finish");
  return html(
    "section",
    { class: "panel reminder" },
    html("h2", {}, t("grace")),
    html("p", {}, deadline, streak > 0 && ` ${t("grace.streak", { count: streak })}`),
    actions(
      linkButton(label, linkTo(`game/${day.my_game?.id}`), { class: "button primary" }),
      remark(`${t("grace.left")} `, countdown(day.final_at, shown)),
    ),
  );
}

/**
 * @param {Home} home
 * @param {{rank?: number, ending: string | null, timer: HTMLElement}} extras
 * @param {AbortSignal} signal
 */
function heroWords({ day, streak, pending, isNew }, { rank, ending, timer }, signal) {
  const mine = day.my_game;
  const done = mine?.status === "finished";
  const key = /** @type {const} */ ({ date: "today", variant: "classic" });
  // While yesterday's game is open, its reminder speaks of the streak.
  const undecided = pending.some((each) => each.day.variant === "classic");
  const lead = streak && !undecided ? t("home.streak", { count: streak }) : t("home.lead");
  const learn = async () => go(await startGuidedGame(signal));
  const edition = `${t("deal", { number: day.number })} · ${formatDate(day.date)}`;
  return [
    html("p", { class: "eyebrow" }, edition),
    html("h1", {}, t(done ? "home.done" : "home.title")),
    done && !mine.voided
      ? figures([
          [t("score"), mine.score],
          [t("rank"), rank ?? mine.rank],
          [t("stats.streak"), streak],
        ])
      : html("p", { class: "lead" }, ending ?? lead),
    mine?.voided && remark(t("table.voided")),
    entrance(day, key, t("home.play"), signal, "button primary large"),
    isNew && !mine && !recall("guided") && button(t("tutor.offer"), learn),
    html("p", { class: "remark" }, `${t("home.next")} `, timer),
    isNew && alreadyPlayButton(signal),
  ];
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
