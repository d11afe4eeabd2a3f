// Past days: the player's results and streak, and the way to practise each.

import { myId, myProfile } from "../api/account.js";
import { call } from "../api/client.js";
import { leaderboardLink, variantOf } from "../api/contests.js";
import { streakNow, unfinishedYesterday } from "../api/grace.js";
import { live } from "../api/live.js";
import { today } from "../api/today.js";
import { picture, symbol } from "../board/art.js";
import { outcomeOf } from "../community/contest-state.js";
import { dateAskedFor, firstDate } from "../community/days.js";
import { fruitLegend, fruitOf } from "../community/points.js";
import { linkTo } from "../core/address.js";
import { addDays, addMonths, datesOf, weekday } from "../core/dates.js";
import { fill, html } from "../core/dom.js";
import { formatDate, formatNumber, formatRating, formatTime, t } from "../texts/translate.js";
import {
  actions,
  figures,
  linkButton,
  panel,
  remark,
  stepper,
  variantTabs,
} from "../widgets/controls.js";
import { afterwards, entrance } from "../widgets/entrance.js";

const A_MONDAY = "2024-01-01";

/** @type {import("../core/router.js").View} */
export async function calendarView(visit) {
  const { options, signal } = visit;
  const variant = variantOf(options.get("variant"));
  const element = html("div", { class: "page" });
  await live(visit, {
    ask: () => loadMonth(options, variant, signal),
    draw: (month) => fill(element, drawMonth(month, variant, signal)),
  });
  return { title: t("nav.calendar"), element };
}

/**
 * @param {URLSearchParams} options
 * @param {Api.Variant} variant
 * @param {AbortSignal} signal
 */
async function loadMonth(options, variant, signal) {
  const now = await today();
  const date = dateAskedFor(options, now);
  const dates = datesOf(date.slice(0, 7));
  const query = { from: dates[0] ?? date, to: dates.at(-1) ?? date, variant };
  const [{ days }, me, unfinished] = await Promise.all([
    call("get", "/v1/daily", { query, signal }),
    myProfile.afresh(),
    unfinishedYesterday(signal),
  ]);
  const stats = me?.stats[variant];
  const streak = await streakNow(stats?.streak ?? 0, unfinished, variant, signal);
  return { now, date, dates, query, days, stats, streak };
}

/**
 * @param {Awaited<ReturnType<typeof loadMonth>>} loaded
 * @param {Api.Variant} variant
 * @param {AbortSignal} signal
 */
function drawMonth({ now, date, dates, query, days, stats, streak }, variant, signal) {
  const month = date.slice(0, 7);
  /** @param {string} to */
  const link = (to) => linkTo("calendar", { date: to, variant });
  const heads = Array.from({ length: 7 }, (_, index) => {
    const name = formatDate(addDays(A_MONDAY, index), { weekday: "short" });
    return html("span", { class: "weekday", "aria-hidden": true }, name);
  });
  const squares = dates.map((each) => {
    const day = days.find((known) => known.date === each);
    const square = day ? daySquare(day, link(each), each === date) : blankSquare(each);
    square.classList.toggle("today", each === now.date);
    square.style.setProperty("--column", String(weekday(each) + 1));
    return square;
  });
  const sheet = html(
    "section",
    { class: "panel" },
    stepper(
      formatDate(month, { month: "long", year: "numeric" }),
      query.from > firstDate(now) ? link(addDays(query.from, -1)) : null,
      query.to < now.date ? link(`${addMonths(month, 1)}-01`) : null,
    ),
    html("div", { class: "month" }, heads, squares),
    fruitLegend(),
  );

  const chosen = days.find((day) => day.date === date);
  return [
    html(
      "header",
      { class: "filters" },
      html("h1", {}, t("nav.calendar")),
      variantTabs(variant, (each) => linkTo("calendar", { date, variant: each })),
    ),
    html(
      "div",
      { class: "columns wide-left" },
      sheet,
      html("div", { class: "stack" }, chosen && dayPanel(chosen, signal), record(stats, streak)),
    ),
  ];
}

/** @param {string} date */
function blankSquare(date) {
  return html("span", { class: "day blank", "aria-hidden": true }, Number(date.slice(8)));
}

/**
 * @param {Api.Day} day
 * @param {string} href
 * @param {boolean} chosen
 */
function daySquare(day, href, chosen) {
  const { date } = day;
  const outcome = outcomeOf(day.my_game);
  const score = outcome === "counted" ? (day.my_game?.score ?? null) : null;
  const points = day.my_game?.points ?? 0;
  const fruit = fruitOf(points);
  const mark = score !== null ? formatNumber(score) : outcome === "unfinished" ? "…" : "–";
  const result = outcome && html("b", {}, mark);
  const words = [formatDate(date)];
  if (score !== null)
    words.push(
      `${score} ${t("points", { count: score })}, ${t(`ripeness.${fruit}`).toLowerCase()}`,
    );
  else if (outcome && outcome !== "counted") words.push(t(`outcome.${outcome}`));
  return html(
    "a",
    {
      class: score === null ? "day" : `day played ${fruit}`,
      href,
      "aria-current": chosen && "date",
      "data-key": date,
    },
    html("span", { "aria-hidden": true }, Number(date.slice(8)), result),
    score !== null && picture("-24 -24 48 48", "day-fruit", symbol(fruit)),
    html("span", { class: "unseen" }, words.join(": ")),
  );
}

/**
 * @param {Api.Day} day
 * @param {AbortSignal} signal
 */
function dayPanel(day, signal) {
  const key = { date: day.date, variant: variantOf(day.variant) };
  const mine = day.my_game;
  const outcome = outcomeOf(mine);
  return panel(
    `${t("deal", { number: day.number })} · ${formatDate(day.date, { day: "numeric", month: "long" })}`,
    figures([
      mine?.status === "finished" && [t("score"), mine.score],
      mine?.rank != null && [t("rank"), mine.rank],
      [t("standard"), day.standard],
      [t("players"), day.players],
    ]),
    outcome &&
      outcome !== "counted" &&
      html("p", {}, t(`outcome.${outcome}.text`, { time: formatTime(day.final_at) })),
    !day.final && remark(t("calendar.secret", { time: formatTime(day.final_at) })),
    actions(
      entrance(day, key, t("home.play"), signal),
      afterwards(day, key, signal),
      linkButton(t("nav.leaderboard"), leaderboardLink(key)),
    ),
  );
}

/**
 * @param {Api.Stats | undefined} stats
 * @param {number} streak
 */
function record(stats, streak) {
  return panel(
    t("stats"),
    figures([
      [t("stats.streak"), streak],
      [t("stats.longest"), stats?.longest_streak ?? 0],
      [t("stats.played"), stats?.played ?? 0],
    ]),
    figures([
      [t("rating"), stats?.rating == null ? null : formatRating(stats.rating)],
      [t("stats.best"), stats?.best],
      [t("stats.average"), stats?.average],
    ]),
    stats &&
      html(
        "a",
        { class: "more", href: linkTo(`player/${myId()}`), "data-key": "mine" },
        t("player.mine"),
      ),
  );
}
