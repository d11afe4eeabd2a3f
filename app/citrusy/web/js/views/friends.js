// The player's leagues and challenges, and the way to make more.

import { ensureAccount, myId } from "../api/account.js";
import { call } from "../api/client.js";
import { variantOf } from "../api/contests.js";
import { go, linkTo } from "../core/address.js";
import { html } from "../core/dom.js";
import { describeChallenge, describeDeadline } from "../texts/describe.js";
import { formatNumber, t } from "../texts/translate.js";
import { button, fieldForm, icon, panel } from "../widgets/controls.js";

/** @import { View } from "../core/router.js" */

/** @type {View} */
export async function friendsView({ signal }) {
  const input = { query: { limit: 100 }, signal };
  const [leagues, challenges] = await Promise.all([
    myId() ? call("get", "/v1/leagues", input).then((page) => page.leagues) : [],
    myId() ? call("get", "/v1/challenges", input).then((page) => page.challenges) : [],
  ]);
  const title = t("nav.friends");
  const panels = [challengesPanel(challenges, signal), leaguesPanel(leagues, signal)];
  const body = html("div", { class: "columns" }, panels);
  return { title, element: html("div", { class: "page" }, html("h1", {}, title), body) };
}

/**
 * Where an invitation's link leads. Joining takes a press, since it shows the player to others.
 * @type {View}
 */
export async function joinView({ id, signal }) {
  const title = t("league.invited");
  const content = html(
    "section",
    { class: "panel" },
    html("h1", {}, title),
    html("p", {}, t("leagues.text")),
    joinForm(id, signal),
  );
  return { title, element: html("div", { class: "page narrow" }, content) };
}

/**
 * @param {string} value
 * @param {AbortSignal} signal
 */
function joinForm(value, signal) {
  const input = { value, autocapitalize: "characters", spellcheck: "false" };
  const form = { name: "invite", label: t("league.code"), submit: t("league.join"), input };
  return fieldForm(form, async (invite_code) => {
    await ensureAccount(signal);
    const league = await call("post", "/v1/leagues/join", { body: { invite_code }, signal });
    go(linkTo(`league/${league.id}`));
  });
}

/**
 * @param {readonly Api.League[]} leagues
 * @param {AbortSignal} signal
 */
function leaguesPanel(leagues, signal) {
  const form = { name: "league", label: t("league.new"), submit: t("league.create") };
  const entries = leagues.map(({ id, name, members }) =>
    entry(`league/${id}`, name, t("league.members", { count: members.length })),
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
    joinForm("", signal),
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
  const entries = challenges.map((challenge) =>
    entry(
      `challenge/${challenge.id}`,
      describeChallenge(challenge, myId()),
      `${t("board.players", { count: challenge.players })} · ${describeDeadline(challenge)}`,
      challenge.my_game?.status === "finished" ? challenge.my_game.score : null,
    ),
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

/** @param {[value: string, text: string][]} options */
function select(options) {
  const choices = options.map(([value, text]) => html("option", { value }, text));
  return html("select", {}, choices);
}

/**
 * @param {string} path
 * @param {string} name
 * @param {string} details
 * @param {number | null} [score]
 */
function entry(path, name, details, score = null) {
  const words = html("span", {}, html("bdi", {}, name), html("small", {}, details));
  const result = score !== null && html("b", {}, formatNumber(score));
  return html("li", {}, html("a", { href: linkTo(path) }, words, result, icon("next")));
}
