// The player's name, the way to another device, and their data.

import {
  ensureAccount,
  eraseAccount,
  myId,
  myProfile,
  replaceRecoveryCode,
  signIn,
  signOut,
} from "../api/account.js";
import { call, refusedWith } from "../api/client.js";
import { html } from "../core/dom.js";
import { recall } from "../core/storage.js";
import { t } from "../texts/translate.js";
import { actions, button, fieldForm, panel, remark } from "../widgets/controls.js";
import { ask } from "../widgets/dialog.js";
import { notify } from "../widgets/notices.js";
import { copyable, downloadJson } from "../widgets/share.js";

/** @import { View, Visit } from "../core/router.js" */

/** @type {View} */
export async function accountView(visit) {
  // A banned player may be refused a profile, but must still be able to export and erase.
  const me = await myProfile(visit.signal).catch((error) => {
    if (refusedWith(error, "banned")) return null;
    throw error;
  });
  const signedIn = myId() !== null;
  const columns = [
    html("div", { class: "stack" }, namePanel(me, visit), signedIn && recoveryPanel(visit)),
    html("div", { class: "stack" }, signInPanel(visit), signedIn && dataPanel(visit)),
  ];
  const title = t("nav.account");
  const body = html("div", { class: "columns" }, columns);
  return { title, element: html("div", { class: "page" }, html("h1", {}, title), body) };
}

/**
 * @param {{name: string} | null} me
 * @param {Visit} visit
 */
function namePanel(me, { signal, reload }) {
  const input = { value: me?.name, autocomplete: "nickname" };
  const form = { name: "name", label: t("account.name"), submit: t("save"), input };
  return panel(
    me ? t("account.hello", { name: me.name }) : t("account.guest"),
    html("p", {}, t("account.name.text")),
    fieldForm(form, async (name) => {
      await ensureAccount(signal);
      await call("patch", "/v1/players/me", { body: { name }, repeatable: true, signal });
      notify(t("account.renamed"));
      await reload();
    }),
  );
}

/** @param {Visit} visit */
function recoveryPanel({ reload }) {
  const code = recall("account")?.recoveryCode;
  async function replace() {
    const others = html("input", { type: "checkbox" });
    const body = [
      html("p", {}, t("account.replace")),
      html("label", { class: "check" }, others, t("account.replace.others")),
    ];
    if (!(await ask({ title: t("code.replace"), body, yes: t("code.replace") }))) return;
    await replaceRecoveryCode(others.checked);
    await reload();
  }
  return panel(
    t("account.code"),
    html("p", {}, t("account.code.text")),
    code && copyable(code, t("code.copy")),
    actions(button(t("code.replace"), replace, { "data-key": "replace" })),
  );
}

/** @param {Visit} visit */
function signInPanel({ reload }) {
  const input = { autocapitalize: "characters", spellcheck: "false" };
  const form = { name: "code", label: t("account.enter"), submit: t("account.signIn"), input };
  return panel(
    t("account.device"),
    html("p", {}, t("account.device.text")),
    fieldForm(form, async (code) => {
      if (myId() && !(await askToLeaveAccount(t("account.signIn")))) return;
      await signIn(code);
      notify(t("account.signedIn"));
      await reload();
    }),
  );
}

/**
 * Without its code an account is lost, so the code is shown one last time.
 * @param {string} title
 */
function askToLeaveAccount(title) {
  const code = recall("account")?.recoveryCode;
  const body = [html("p", {}, t("account.leave")), code && copyable(code, t("code.copy"))];
  return ask({ title, body, yes: title });
}

/** @param {Visit} visit */
function dataPanel({ signal, reload }) {
  async function exportData() {
    downloadJson("citrusy-export.json", await call("get", "/v1/players/me/export", { signal }));
  }
  async function leave() {
    if (!(await askToLeaveAccount(t("account.signOut")))) return;
    await signOut();
    await reload();
  }
  async function erase() {
    const title = t("account.erase");
    if (!(await ask({ title, body: t("account.erase.text"), yes: title, danger: true }))) return;
    await eraseAccount();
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
