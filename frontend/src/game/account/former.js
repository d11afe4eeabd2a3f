// Accounts whose token the server has refused. It may have been running on the wrong database, so
// they are kept until the player lets them go.

import { forgetFormerAccount, myId } from "../api/account.js";
import { call, refusedWith } from "../api/client.js";
import { html } from "../core/dom.js";
import { recall } from "../core/storage.js";
import { t } from "../texts/translate.js";
import { actions, button, panel } from "../widgets/controls.js";
import { ask } from "../widgets/dialog.js";
import { notify } from "../widgets/notices.js";
import { signIn } from "./sign-in.js";

/** @import { Visit } from "../core/router.js" */

/** @param {Visit} visit */
export function formerAccountPanels(visit) {
  const accounts = (recall("formerAccounts") ?? []).filter(({ id }) => id !== myId());
  return Promise.all(accounts.map((account) => formerAccountPanel(account, visit)));
}

/**
 * @param {import("../core/storage.js").Account} account
 * @param {Visit} visit
 */
async function formerAccountPanel({ id, recoveryCode }, visit) {
  const { signal, reload } = visit;
  const player = await call("get", "/v1/players/{id}", { path: { id }, signal }).catch((error) => {
    if (refusedWith(error, "not_found")) return null;
    throw error;
  });

  async function forget() {
    const title = t("former.forget");
    const question = { title, body: t("former.forget.text"), yes: title, danger: true };
    if (!(await ask(question, signal))) return;
    forgetFormerAccount(id);
    await reload();
  }
  const forgetter = button(t("former.forget"), forget, { class: "button quiet" });
  if (!player) {
    return panel(t("former.gone"), html("p", {}, t("former.gone.text")), actions(forgetter));
  }

  /** @param {string} recovery_code */
  const retry = (recovery_code) =>
    signIn({ recovery_code }, signal).catch((error) => {
      if (!refusedWith(error, "invalid_code")) throw error;
      notify(t("former.replaced"));
    });
  return panel(
    t("former.out", { name: player.name }),
    html("p", {}, t("former.out.text")),
    actions(recoveryCode && button(t("former.retry"), () => retry(recoveryCode)), forgetter),
  );
}
