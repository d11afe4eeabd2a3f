// Downloading, signing out and erasing: what even a banned player may do.

import { eraseAccount, myId, signOut } from "../api/account.js";
import { call } from "../api/client.js";
import { t } from "../texts/translate.js";
import { actions, button, panel, remark } from "../widgets/controls.js";
import { ask } from "../widgets/dialog.js";
import { notify } from "../widgets/notices.js";
import { download } from "../widgets/share.js";
import { dropPasskeys } from "./passkeys.js";
import { askToLeaveAccount } from "./recovery-code.js";

/** @param {import("../core/router.js").Visit} visit */
export function dataPanel({ signal, reload }, { banned = false } = {}) {
  async function exportData() {
    const data = await call("get", "/v1/players/me/export", { signal });
    download("citrusy-export.json", JSON.stringify(data, null, 2), "application/json");
  }
  async function leave() {
    const title = t("account.signOut");
    if (!(await askToLeaveAccount(title, t("account.leave"), signal, banned))) return;
    await signOut();
    await reload();
  }
  async function erase() {
    const title = t("account.erase");
    const question = { title, body: t("account.erase.text"), yes: title, danger: true };
    if (!(await ask(question, signal))) return;
    const id = myId() ?? "";
    await eraseAccount();
    void dropPasskeys(id);
    notify(t("account.erased"));
    await reload();
  }
  return panel(
    t("account.data"),
    remark(t("account.data.text")),
    actions(
      button(t("account.export"), exportData),
      button(t("account.signOut"), leave),
      button(t("account.erase"), erase, { class: "button risky" }),
    ),
  );
}
