// One league: its boards, its invitation and its members.

import { myId } from "../api/account.js";
import { call } from "../api/client.js";
import { go, linkTo, ROOT } from "../core/address.js";
import { html } from "../core/dom.js";
import { t } from "../texts/translate.js";
import { actions, button, fieldForm, icon, iconButton, panel } from "../widgets/controls.js";
import { ask } from "../widgets/dialog.js";
import { periodStandings } from "../widgets/periods.js";
import { copyable, share } from "../widgets/share.js";

/** @import { View, Visit } from "../core/router.js" */

/** @type {View} */
export async function leagueView(visit) {
  const { id, signal } = visit;
  const league = await call("get", "/v1/leagues/{id}", { path: { id }, signal });
  const standings = await periodStandings(`league/${id}`, visit, id);
  const aside = [invitation(league, visit), members(league, visit), ownership(league, visit)];
  const element = html(
    "div",
    { class: "page" },
    html(
      "header",
      {},
      html("p", { class: "eyebrow" }, t("league")),
      html("h1", {}, html("bdi", {}, league.name)),
    ),
    html("div", { class: "columns wide-left" }, standings, html("div", { class: "stack" }, aside)),
  );
  return { title: league.name, element, dated: true };
}

/**
 * @param {Api.League} league
 * @param {Visit} visit
 */
function invitation({ id, name, invite_code, owner_id }, { reload }) {
  const link = ROOT.href + linkTo(`join/${invite_code}`);
  const invite = () => share(`${t("league.invitation", { name })}\n${link}`);
  async function replace() {
    const question = {
      title: t("code.replace"),
      body: t("league.replace"),
      yes: t("code.replace"),
    };
    if (!(await ask(question))) return;
    await call("post", "/v1/leagues/{id}/invite-code", { path: { id } });
    await reload();
  }
  return panel(
    t("league.code"),
    copyable(invite_code, t("code.copy")),
    actions(
      button([icon("share"), t("league.invite")], invite, { class: "button primary" }),
      owner_id === myId() && button(t("code.replace"), replace, { class: "button quiet" }),
    ),
  );
}

/**
 * @param {Api.League} league
 * @param {Visit} visit
 */
function members(league, { reload }) {
  /** @param {{id: string, name: string}} member */
  async function remove({ id, name }) {
    const leaving = id === myId();
    const title = leaving ? t("league.leave") : t("league.remove", { name });
    if (!(await ask({ title, body: t("league.rejoin"), yes: title, danger: true }))) return;
    const path = { id: league.id, player_id: id };
    await call("delete", "/v1/leagues/{id}/members/{player_id}", { path });
    if (leaving) go(linkTo("friends"));
    else await reload();
  }
  const items = league.members.map((member) =>
    html(
      "li",
      {},
      html("bdi", {}, member.name),
      member.id === league.owner_id && html("span", { class: "tag" }, t("league.owner")),
      league.owner_id === myId() &&
        member.id !== myId() &&
        iconButton("close", t("league.remove", { name: member.name }), () => remove(member), {
          class: "button round quiet small",
        }),
    ),
  );
  const me = league.members.find(({ id }) => id === myId());
  return panel(
    t("league.members", { count: league.members.length }),
    html("ul", { class: "members" }, items),
    me && actions(button(t("league.leave"), () => remove(me))),
  );
}

/**
 * @param {Api.League} league
 * @param {Visit} visit
 */
function ownership({ id, name, owner_id }, { reload }) {
  if (owner_id !== myId()) return null;
  const path = { id };
  async function disband() {
    const title = t("league.delete");
    if (!(await ask({ title, body: t("league.delete.text"), yes: title, danger: true }))) return;
    await call("delete", "/v1/leagues/{id}", { path });
    go(linkTo("friends"));
  }
  const form = {
    name: "league",
    label: t("league.name"),
    submit: t("save"),
    input: { value: name },
  };
  return panel(
    t("league.manage"),
    fieldForm(form, async (renamed) => {
      await call("patch", "/v1/leagues/{id}", { path, body: { name: renamed } });
      await reload();
    }),
    actions(button(t("league.delete"), disband, { class: "button risky" })),
  );
}
