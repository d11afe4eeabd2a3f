// The player's leagues and challenges, and the way to make more.

import { describeNameError } from "../account/name.js";
import { ensureAccount, offerToSignIn } from "../account/returning.js";
import { myId } from "../api/account.js";
import { call } from "../api/client.js";
import { variantOf } from "../api/contests.js";
import { live } from "../api/live.js";
import { myBlocks } from "../community/blocks.js";
import { challengeTitle } from "../community/challenges.js";
import { outcomeOf } from "../community/contest-state.js";
import { inviteCodeForm } from "../community/joining.js";
import { go, linkTo } from "../core/address.js";
import { asName, fill, html } from "../core/dom.js";
import { describeDeadline } from "../texts/describe.js";
import { formatNumber, t } from "../texts/translate.js";
import { button, fieldForm, icon, panel } from "../widgets/controls.js";

/** @import { View } from "../core/router.js" */

/** @type {View} */
export async function friendsView(visit) {
  const { signal } = visit;
  const input = { query: { limit: 100 }, signal };
  const lists = {
    leagues: html("ul", { class: "entries" }),
    challenges: html("ul", { class: "entries" }),
  };
  await live(visit, {
    ask: () =>
      Promise.all([
        myId() ? call("get", "/v1/leagues", input).then((page) => page.leagues) : [],
        myId() ? call("get", "/v1/challenges", input).then((page) => page.challenges) : [],
        myBlocks.known(),
      ]),
    draw([leagues, challenges]) {
      fill(lists.leagues, leagues.map(leagueEntry));
      fill(
        lists.challenges,
        challenges.map((each, index) => challengeEntry(each, challenges.length - index)),
      );
    },
  });
  const title = t("nav.friends");
  const panels = [challengesPanel(lists.challenges, signal), leaguesPanel(lists.leagues, signal)];
  const header = html("header", { class: "filters" }, html("h1", {}, title), offerToSignIn(signal));
  const body = html("div", { class: "columns" }, panels);
  return { title, element: html("div", { class: "page" }, header, body) };
}

export { joinView } from "../community/joining.js";

/**
 * @param {HTMLElement} list
 * @param {AbortSignal} signal
 */
function leaguesPanel(list, signal) {
  const describe = describeNameError("league");
  const form = { name: "league", label: t("league.new"), submit: t("league.create"), describe };
  return panel(
    t("leagues"),
    html("p", {}, t("leagues.text")),
    list,
    fieldForm(form, async (name) => {
      await ensureAccount(signal);
      const league = await call("post", "/v1/leagues", { body: { name }, signal });
      go(linkTo(`league/${league.id}`));
    }),
    inviteCodeForm(signal),
  );
}

/**
 * @param {HTMLElement} list
 * @param {AbortSignal} signal
 */
function challengesPanel(list, signal) {
  const variant = select([
    ["classic", t("variant.classic")],
    ["recipes", t("variant.recipes")],
  ]);
  const hours = select([
    ["168", t("challenge.week")],
    ["24", t("challenge.day")],
    ["1", t("challenge.hour")],
  ]);
  async function create() {
    await ensureAccount(signal);
    const body = { variant: variantOf(variant.value), hours: Number(hours.value) };
    const challenge = await call("post", "/v1/challenges", { body, signal });
    go(linkTo(`challenge/${challenge.id}`));
  }
  return panel(
    t("challenges"),
    html("p", {}, t("challenges.text")),
    html(
      "div",
      { class: "pair" },
      html("label", {}, t("variant"), variant),
      html("label", {}, t("challenge.length"), hours),
    ),
    button(t("challenge.create"), create, { class: "button primary" }),
    list,
  );
}

/** @param {Api.League} league */
function leagueEntry({ id, name, members }) {
  return entry(`league/${id}`, asName(name), [t("league.members", { count: members.length })]);
}

/**
 * @param {Api.Challenge} challenge
 * @param {number} number Its place in the player's list, since a challenge has no name.
 */
function challengeEntry(challenge, number) {
  const { id, variant, players, my_game: mine } = challenge;
  const details = [
    `${t(`variant.${variantOf(variant)}`)} · ${t("board.players", { count: players })}`,
    describeDeadline(challenge),
  ];
  const outcome = outcomeOf(mine) ?? "none";
  const result =
    outcome === "counted"
      ? html("b", {}, `${t("score")} ${formatNumber(mine?.score ?? 0)}`)
      : html("span", { class: "tag", "data-outcome": outcome }, t(`outcome.${outcome}`));
  return entry(
    `challenge/${id}`,
    `${formatNumber(number)}. ${challengeTitle(challenge)}`,
    details,
    result,
  );
}

/** @param {[value: string, text: string][]} options */
function select(options) {
  const choices = options.map(([value, text]) => html("option", { value }, text));
  return html("select", {}, choices);
}

/**
 * @param {string} path
 * @param {string} name
 * @param {string[]} details
 * @param {HTMLElement} [result]
 */
function entry(path, name, details, result) {
  const lines = details.map((line) => html("small", {}, line));
  const words = html("div", {}, name, lines, result);
  return html("li", {}, html("a", { href: linkTo(path), "data-key": path }, words, icon("next")));
}
