// The player's leagues and challenges, and the way to make more.

import { describeNameError } from "../account/name.js";
import { ensureAccount, myId } from "../api/account.js";
import { call } from "../api/client.js";
import { variantOf } from "../api/contests.js";
import { myBlocks } from "../community/blocks.js";
import { challengeTitle } from "../community/challenges.js";
import { outcomeOf } from "../community/contest-state.js";
import { inviteCodeForm } from "../community/joining.js";
import { go, linkTo } from "../core/address.js";
import { html } from "../core/dom.js";
import { describeDeadline } from "../texts/describe.js";
import { formatNumber, t } from "../texts/translate.js";
import { button, fieldForm, icon, panel } from "../widgets/controls.js";

/** @import { View } from "../core/router.js" */

/** @type {View} */
export async function friendsView({ signal }) {
  const input = { query: { limit: 100 }, signal };
  const [leagues, challenges] = await Promise.all([
    myId() ? call("get", "/v1/leagues", input).then((page) => page.leagues) : [],
    myId() ? call("get", "/v1/challenges", input).then((page) => page.challenges) : [],
    myBlocks.known(),
  ]);
  const title = t("nav.friends");
  const panels = [challengesPanel(challenges, signal), leaguesPanel(leagues, signal)];
  const body = html("div", { class: "columns" }, panels);
  return { title, element: html("div", { class: "page" }, html("h1", {}, title), body) };
}

export { joinView } from "../community/joining.js";

/**
 * @param {readonly Api.League[]} leagues
 * @param {AbortSignal} signal
 */
function leaguesPanel(leagues, signal) {
  const describe = describeNameError("league");
  const form = { name: "league", label: t("league.new"), submit: t("league.create"), describe };
  const entries = leagues.map(({ id, name, members }) =>
    entry(`league/${id}`, name, [t("league.members", { count: members.length })]),
  );
  return panel(
    t("leagues"),
    html("p", {}, t("leagues.text")),
    entries.length > 0 && html("ul", { class: "entries" }, entries),
    fieldForm(form, async (name) => {
      await ensureAccount(signal);
      const league = await call("post", "/v1/leagues", { body: { name }, signal });
      go(linkTo(`league/${league.id}`));
    }),
    inviteCodeForm(signal),
  );
}

/**
 * @param {readonly Api.Challenge[]} challenges
 * @param {AbortSignal} signal
 */
function challengesPanel(challenges, signal) {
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
  const entries = challenges.map((challenge, index) =>
    challengeEntry(challenge, challenges.length - index),
  );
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
    entries.length > 0 && html("ul", { class: "entries" }, entries),
  );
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
  const words = html("div", {}, html("bdi", {}, name), lines, result);
  return html("li", {}, html("a", { href: linkTo(path) }, words, icon("next")));
}
