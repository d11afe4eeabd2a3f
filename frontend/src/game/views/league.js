// One league: its boards, its invitation and its members, all kept up to date.

import { describeNameError } from "../account/name.js";
import { myId } from "../api/account.js";
import { call, refusedWith } from "../api/client.js";
import { keepFresh } from "../api/live.js";
import { onBlocksChange } from "../community/blocks.js";
import { membersPanel } from "../community/members.js";
import { go, inviteUrl, linkTo } from "../core/address.js";
import { fill, html } from "../core/dom.js";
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
  const { id, signal } = visit;
  const load = () =>
    call("get", "/v1/leagues/{id}", { path: { id }, signal }).catch((error) => {
      if (refusedWith(error, "not_found")) return null;
      throw error;
    });
  const found = myId() && (await load());
  if (!found) return outsiderScreen();

  let league = found;
  const name = html("bdi");
  const details = html("div", { class: "stack" });
  const management = html("div", { class: "stack" }, ownership(league, visit));

  function draw() {
    fill(name, league.name);
    fill(details, invitation(league, current, visit), membersPanel(league, current, visit));
  }

  async function current() {
    const now = await load();
    if (!now) await visit.reload();
    signal.throwIfAborted();
    if (now && JSON.stringify(now) !== JSON.stringify(league)) {
      // Only then, since the owner may be typing in it.
      if (now.owner_id !== league.owner_id) fill(management, ownership(now, visit));
      league = now;
      draw();
    }
    return league;
  }

  const onChange = keepFresh(current, signal);
  const standings = await periodStandings(`league/${id}`, visit, { id, onChange });
  onBlocksChange(draw, signal);
  draw();
  const aside = html("div", { class: "stack" }, details, management);
  const element = html(
    "div",
    { class: "page" },
    html("header", {}, html("p", { class: "eyebrow" }, t("league")), html("h1", {}, name)),
    html("div", { class: "columns wide-left" }, standings, aside),
  );
  return { title: league.name, element, dated: true, onArrival: goToRowAskedFor };
}

function outsiderScreen() {
  const title = t("league.outside");
  const content = html(
    "section",
    { class: "panel" },
    html("h1", {}, title),
    html("p", {}, t("league.outside.text")),
    actions(linkButton(t("league.all"), linkTo("friends"), { class: "button primary" })),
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
    await call("delete", "/v1/leagues/{id}", { path });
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
