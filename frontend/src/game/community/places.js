// The player's places in their leagues, for the home page and for a result.

import { linkTo } from "../core/address.js";
import { html } from "../core/dom.js";
import { formatOrdinal, t } from "../texts/translate.js";
import { icon, panel } from "../widgets/controls.js";
import { namesOf } from "./names.js";

/** @typedef {Api.Standings["leagues"][number]} League */

const MOST_SHOWN = 4;

/** @param {League["today"]} place */
const placeOf = ({ rank, players }) => ({ place: formatOrdinal(rank ?? 0), players });

/**
 * @param {readonly League[]} leagues
 * @param {boolean} settled Whether yesterday's games can no longer be finished.
 */
export function leaguesPanel(leagues, settled) {
  const shown = leagues.slice(0, MOST_SHOWN);
  const entries = shown.map(({ id, name, today, week }) => {
    const lines = [
      today.rank ? t("places.today", placeOf(today)) : t("places.played", { count: today.players }),
      week.rank && t("places.week", placeOf(week)),
    ];
    const words = html("small", {}, lines.filter(Boolean).join(" · "));
    const link = { href: linkTo(`league/${id}`), "data-key": id };
    const label = html("div", {}, html("bdi", {}, name), words);
    return html("li", {}, html("a", link, label, icon("next")));
  });
  const endings = shown
    .filter(({ yesterday }) => yesterday.players > 0)
    .map(({ name, yesterday }) => {
      const own = yesterday.rank ? t("places.in", { ...placeOf(yesterday), name }) : null;
      const first = t(settled ? "places.won" : "places.ahead", {
        names: namesOf(yesterday.leaders),
      });
      return html("li", {}, `${own ?? t("places.missed", { name })}; ${first}`);
    });
  return panel(
    t("league.all"),
    html("ul", { class: "entries" }, entries),
    leagues.length > MOST_SHOWN &&
      html("a", { class: "more", href: linkTo("friends") }, t("places.all")),
    endings.length > 0 &&
      html("div", { class: "yesterday" }, html("h3", {}, t("yesterday")), html("ul", {}, endings)),
  );
}

/**
 * Each leads to that day's board in the league, from where the friends' groves can be seen.
 * @param {readonly League[]} leagues
 * @param {Api.Game} game
 */
export function placesOn(leagues, { date, variant }) {
  const items = leagues.slice(0, MOST_SHOWN).map(({ id, name, today, yesterday }) => {
    const place = [today, yesterday].find(({ period, rank }) => period === date && rank);
    const link = { href: linkTo(`league/${id}`, { date, variant }), "data-key": id };
    return place && html("li", {}, html("a", link, t("places.in", { ...placeOf(place), name })));
  });
  return items.some(Boolean) && html("ul", { class: "places" }, items);
}
