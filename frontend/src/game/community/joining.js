// Joining a league, by an invitation's link or by its code.

import { describeNameError, nameField, rename } from "../account/name.js";
import { alreadyPlayButton, ensureAccount } from "../account/returning.js";
import { myId, myProfile } from "../api/account.js";
import { call, refusedWith } from "../api/client.js";
import { PACE, reloadOnChange } from "../api/live.js";
import { go, linkTo } from "../core/address.js";
import { html } from "../core/dom.js";
import { describeError } from "../texts/describe.js";
import { t } from "../texts/translate.js";
import { actions, button, fieldForm, linkButton, remark } from "../widgets/controls.js";

/** @import { Child } from "../core/dom.js" */
/** @import { View } from "../core/router.js" */

/**
 * Where an invitation's link leads. Joining takes a press, since it shows the player to others.
 * @type {View}
 */
export async function joinView(visit) {
  const { id: code, signal } = visit;
  const look = () =>
    preview(code, signal).catch((error) => {
      if (refusedWith(error, "invalid_code", "invalid_request")) return null;
      throw error;
    });
  const [league, me] = await Promise.all([
    reloadOnChange(visit, look, PACE.slow),
    myProfile.afresh(),
  ]);
  if (!league) {
    const title = t("join.dead");
    return screen(title, [html("p", {}, t("join.dead.text")), inviteCodeForm(signal)]);
  }

  /** @param {unknown} error */
  async function explain(error) {
    if (!refusedWith(error, "invalid_code")) throw error;
    await visit.reload();
  }
  const accept = () => join(code, signal).catch(explain);
  const primary = { class: "button primary" };
  let wayIn;
  if (league.id) {
    const open = linkButton(t("join.open"), linkTo(`league/${league.id}`), primary);
    wayIn = [remark(t("join.member")), actions(open)];
  } else if (me) {
    const joiner = button(t("league.join"), accept, primary);
    wayIn = [remark(t("join.as", { name: me.name })), actions(joiner)];
  } else {
    wayIn = newcomerForm(accept, signal);
  }
  const about = `${t("league.members", { count: league.members })}. ${t("leagues.text")}`;
  return screen(league.name, [html("p", {}, about), ...wayIn], t("league.invited"));
}

/**
 * @param {string} title
 * @param {Child[]} content
 * @param {string} [eyebrow]
 */
function screen(title, content, eyebrow) {
  const heading = html("h1", {}, html("bdi", {}, title));
  const header = html("header", {}, eyebrow && html("p", { class: "eyebrow" }, eyebrow), heading);
  const section = html("section", { class: "panel" }, header, ...content);
  return { title, element: html("div", { class: "page narrow" }, section) };
}

/**
 * Friends could not tell who a made-up name is, so a newcomer is asked for one.
 * @param {() => Promise<void>} accept
 * @param {AbortSignal} signal
 */
function newcomerForm(accept, signal) {
  const form = { ...nameField(), submit: t("league.join"), describe: describeNameError("player") };
  return [
    fieldForm(form, (name) => rename(name, signal).then(accept)),
    remark(t("join.name")),
    actions(alreadyPlayButton(signal)),
  ];
}

/** @param {AbortSignal} signal */
export function inviteCodeForm(signal) {
  const input = { autocapitalize: "characters", spellcheck: "false" };
  /** @param {unknown} error */
  const describe = (error) =>
    refusedWith(error, "invalid_code") ? t("join.wrong") : describeError(error);
  const form = { name: "invite", label: t("league.code"), submit: t("league.join"), input };
  return fieldForm({ ...form, describe }, async (typed) => {
    // The server finds the code in whatever was pasted.
    if (myId()) return join(typed, signal);
    await preview(typed, signal);
    go(linkTo(`join/${encodeURIComponent(typed)}`));
  });
}

/**
 * @param {string} invite_code
 * @param {AbortSignal} signal
 */
function preview(invite_code, signal) {
  return call("post", "/v1/leagues/preview", { body: { invite_code }, repeatable: true, signal });
}

/**
 * @param {string} invite_code
 * @param {AbortSignal} signal
 */
async function join(invite_code, signal) {
  await ensureAccount(signal);
  const input = { body: { invite_code }, repeatable: true, signal };
  go(linkTo(`league/${(await call("post", "/v1/leagues/join", input)).id}`));
}
