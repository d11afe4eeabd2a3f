// One league: its boards, its invitation and its members, all kept up to date.

import { describeNameError } from "../account/name.js";
import { offerToSignIn } from "../account/returning.js";
import { myId } from "../api/account.js";
import { call, refusedWith } from "../api/client.js";
import { variantOf } from "../api/contests.js";
import { live } from "../api/live.js";
import { today } from "../api/today.js";
import { myBlocks } from "../community/blocks.js";
import { dateAskedFor } from "../community/days.js";
import { daysPanel, winnersPanel } from "../community/league-history.js";
import { membersPanel } from "../community/members.js";
import { go, inviteUrl, linkTo } from "../core/address.js";
import { fill, html } from "../core/dom.js";
import { showTitle } from "../core/router.js";
import { SITE_NAME } from "../core/site.js";
import { t } from "../texts/translate.js";
import { actions, button, fieldForm, icon, linkButton, panel } from "../widgets/controls.js";
import { ask } from "../widgets/dialog.js";
import { periodStandings } from "../widgets/periods.js";
import { copyable, share } from "../widgets/share.js";
import { goToRowAskedFor } from "../widgets/standings.js";

/** @import { View, Visit } from "../core/router.js" */

/** @type {View} */
export async function leagueView(visit) {
  if (!myId()) return outsiderScreen("league.signedOut", visit.signal);
  return memberScreen(visit).catch((error) => {
    if (refusedWith(error, "not_found")) return outsiderScreen("league.outside", visit.signal);
    throw error;
  });
}

/** @param {Visit} visit */
async function memberScreen(visit) {
  const { id, options, signal } = visit;
  const name = html("bdi");
  const [details, management] = [html("div", { class: "stack" }), html("div", { class: "stack" })];
  let owner = "";

  /** @param {Api.League} league */
  function draw(league) {
    showTitle(league.name);
    fill(name, league.name);
    fill(details, invitation(league, current, visit), membersPanel(league, current, visit));
    // Only then, since the owner may be typing in it.
    if (league.owner_id !== owner) fill(management, ownership(league, visit));
    owner = league.owner_id;
  }
  const load = () => call("get", "/v1/leagues/{id}", { path: { id }, signal });
  const ask = async () => (await Promise.all([load(), myBlocks.known()]))[0];
  /** @returns {Promise<Api.League>} */
  const current = () => league.refresh();
  // First and alone, so that an outsider's page has no parts that go on asking.
  const [league, day] = await Promise.all([live(visit, { ask, draw }), today()]);

  const variant = variantOf(options.get("variant"));
  const lastDays = daysPanel(visit, variant, dateAskedFor(options, day));
  const onChange = async () => {
    await Promise.all([league.refreshQuietly(), (await lastDays).refreshQuietly()]);
  };
  const [standings, days, winners] = await Promise.all([
    periodStandings(`league/${id}`, visit, { id, onChange }),
    lastDays,
    winnersPanel(visit, variant),
  ]);
  const columns = [
    html("div", { class: "stack" }, standings, days.element),
    html("div", { class: "stack" }, winners, details, management),
  ];
  const element = html(
    "div",
    { class: "page" },
    html("header", {}, html("p", { class: "eyebrow" }, t("league")), html("h1", {}, name)),
    html("div", { class: "columns wide-left" }, columns),
  );
  return { title: league.first.name, element, onArrival: goToRowAskedFor };
}

/**
 * @param {"league.outside" | "league.signedOut"} reason
 * @param {AbortSignal} signal
 */
function outsiderScreen(reason, signal) {
  const title = t(reason);
  const leagues = linkButton(t("league.all"), linkTo("friends"), { class: "button primary" });
  const content = html(
    "section",
    { class: "panel" },
    html("h1", {}, title),
    html("p", {}, t(`${reason}.text`)),
    actions(offerToSignIn(signal) || leagues),
  );
  return { title, element: html("div", { class: "page narrow" }, content) };
}

/**
 * @param {Api.League} league
 * @param {() => Promise<Api.League>} current
 * @param {Visit} visit
 */
function invitation({ id, invite_code, owner_id }, current, { signal }) {
  async function invite() {
    const { name, invite_code: code } = await current();
    await share(`${t("league.invitation", { name, site: SITE_NAME })}\n${inviteUrl(code)}`);
  }
  async function replace() {
    const title = t("code.replace");
    if (!(await ask({ title, body: t("league.replace"), yes: title }, signal))) return;
    await call("post", "/v1/leagues/{id}/invite-code", { path: { id }, signal });
    await current();
  }
  const inviting = { class: "button primary", "data-key": "invite" };
  const replacing = { class: "button quiet", "data-key": "replace" };
  return panel(
    t("league.code"),
    copyable(invite_code, t("code.copy"), async () => (await current()).invite_code),
    actions(
      button([icon("share"), t("league.invite")], invite, inviting),
      owner_id === myId() && button(t("code.replace"), replace, replacing),
    ),
  );
}

/**
 * @param {Api.League} league
 * @param {Visit} visit
 */
function ownership({ id, name, owner_id }, { signal, reload }) {
  if (owner_id !== myId()) return null;
  const path = { id };
  async function disband() {
    const title = t("league.delete");
    const question = { title, body: t("league.delete.text"), yes: title, danger: true };
    if (!(await ask(question, signal))) return;
    await call("delete", "/v1/leagues/{id}", { path, signal });
    go(linkTo("friends"));
  }
  const form = {
    name: "league",
    label: t("league.name"),
    submit: t("save"),
    input: { value: name },
    describe: describeNameError("league"),
  };
  return panel(
    t("league.manage"),
    fieldForm(form, async (renamed) => {
      const body = { name: renamed };
      await call("patch", "/v1/leagues/{id}", { path, body, repeatable: true, signal });
      await reload();
    }),
    actions(button(t("league.delete"), disband, { class: "button risky" })),
  );
}
