// Who is in a league, and how they leave it.

import { myId } from "../api/account.js";
import { call } from "../api/client.js";
import { go, linkTo } from "../core/address.js";
import { html } from "../core/dom.js";
import { t } from "../texts/translate.js";
import { actions, button, iconButton, panel } from "../widgets/controls.js";
import { ask } from "../widgets/dialog.js";
import { block, isBlocked, myBlocks, nameOf } from "./blocks.js";
import { playerLink } from "./names.js";
import { askToReport } from "./reports.js";

/** @import { Player } from "./blocks.js" */
/** @import { Visit } from "../core/router.js" */

/**
 * @param {Api.League} league
 * @param {() => Promise<Api.League>} current Asks the server how the league stands now.
 * @param {Visit} visit
 */
export function membersPanel(league, current, visit) {
  const { signal } = visit;
  const owned = league.owner_id === myId();
  /** @param {Player} member */
  const remover = (member) =>
    iconButton(
      "close",
      t("league.remove", { name: nameOf(member) }),
      () => askToRemove(league, member, visit),
      { class: "button round quiet small", "data-key": `remove-${member.id}` },
    );
  const items = league.members.map((member) =>
    html(
      "li",
      {},
      playerLink(member, "members"),
      member.id === league.owner_id && html("span", { class: "tag" }, t("league.owner")),
      owned && member.id !== myId() && remover(member),
    ),
  );
  const leave = async () => askToLeave(await current(), signal);
  const report = () => askToReport("leagues", league, signal);
  return panel(
    t("league.members", { count: league.members.length }),
    html("ul", { class: "members" }, items),
    actions(
      button(t("league.leave"), leave, { "data-key": "leave" }),
      !owned && button(t("league.report"), report, { class: "button quiet", "data-key": "report" }),
    ),
  );
}

/**
 * @param {Api.League} league
 * @param {AbortSignal} signal
 */
async function askToLeave({ id, owner_id, members }, signal) {
  const heir = members.find((member) => member.id !== myId());
  const owned = owner_id === myId();
  const blocks = owned && (await myBlocks.afresh()).length > 0 && t("league.leave.blocks");
  const consequences = heir
    ? [owned && t("league.leave.owner", { name: nameOf(heir) }), blocks, t("league.rejoin")]
    : [t("league.leave.last")];
  const body = consequences.map((text) => text && html("p", {}, text));
  const title = t("league.leave");
  if (!(await ask({ title, body, yes: title, danger: true }, signal))) return;
  const path = { id, player_id: "me" };
  await call("delete", "/v1/leagues/{id}/members/{player_id}", { path, signal });
  go(linkTo("friends"));
}

/**
 * @param {Api.League} league
 * @param {Player} member
 * @param {Visit} visit
 */
async function askToRemove({ id }, member, { signal, reload }) {
  const blockToo = html("input", { type: "checkbox" });
  const body = isBlocked(member)
    ? t("league.remove.blocked")
    : [
        html("p", {}, t("league.remove.text")),
        html("label", { class: "check" }, blockToo, t("league.remove.block")),
      ];
  const title = t("league.remove", { name: nameOf(member) });
  if (!(await ask({ title, body, yes: title, danger: true }, signal))) return;
  // The block comes first, so that there is no moment in which to rejoin.
  if (blockToo.checked) await block(member, signal);
  const path = { id, player_id: member.id };
  await call("delete", "/v1/leagues/{id}/members/{player_id}", { path, signal });
  await reload();
}
