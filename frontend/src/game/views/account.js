// The player's name, the ways back into their account, and their data.

import { blockedPanel } from "../account/blocked.js";
import { dataPanel } from "../account/data.js";
import { formerAccountPanels } from "../account/former.js";
import { identitiesPanel } from "../account/identities.js";
import { namePanel } from "../account/name.js";
import { passkeysWork, updatePasskeys } from "../account/passkeys.js";
import { recoveryPanel } from "../account/recovery-code.js";
import { waysIn } from "../account/sign-in.js";
import { myProfile } from "../api/account.js";
import { reloadOnChange } from "../api/live.js";
import { about } from "../api/shared.js";
import { myBlocks } from "../community/blocks.js";
import { html } from "../core/dom.js";
import { t } from "../texts/translate.js";
import { panel } from "../widgets/controls.js";

/** @type {import("../core/router.js").View} */
export async function accountView(visit) {
  const { signal } = visit;
  const ask = () => Promise.all([myProfile.afresh(), myBlocks.afresh()]);
  const [[me, blocks], site, passkeys, ways] = await Promise.all([
    reloadOnChange(visit, ask),
    about(),
    passkeysWork(),
    waysIn(),
  ]);
  const [former, identities, recovery] = await Promise.all([
    formerAccountPanels(visit),
    me && identitiesPanel(passkeys, visit),
    me && recoveryPanel(visit),
  ]);
  // A rename and a removal both end here, whichever device made them.
  if (me) void updatePasskeys(me, signal);
  const signIn = panel(t("account.device"), html("p", {}, t("account.device.text")), ways(signal));
  const name =
    me || site.sign_in.guests
      ? namePanel(me, visit)
      : panel(t("account.closed"), html("p", {}, t("error.sign_up_closed")));
  const columns = [
    html("div", { class: "stack" }, former, name, identities, recovery),
    html("div", { class: "stack" }, signIn, blockedPanel(blocks, visit), me && dataPanel(visit)),
  ];
  const title = t("nav.account");
  const body = html("div", { class: "columns" }, columns);
  return { title, element: html("div", { class: "page" }, html("h1", {}, title), body) };
}
