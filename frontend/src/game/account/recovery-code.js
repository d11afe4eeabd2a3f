// The recovery code. Another device may replace it at any time, so the one that this browser
// keeps is shown, copied or downloaded only when the server has just confirmed it.

import { confirmedRecoveryCode, replaceRecoveryCode } from "../api/account.js";
import { keepFresh } from "../api/live.js";
import { ROOT } from "../core/address.js";
import { fill, html } from "../core/dom.js";
import { anySignal } from "../core/timing.js";
import { t } from "../texts/translate.js";
import { actions, button, icon, panel } from "../widgets/controls.js";
import { ask } from "../widgets/dialog.js";
import { copyable, download } from "../widgets/share.js";
import { noteCodeSaved } from "./safekeeping.js";

/**
 * The code, for as long as it works, with the ways to save it.
 * @param {AbortSignal} signal
 * @param {import("../core/dom.js").Child} otherwise What to say when this browser has no working code.
 */
export async function recoveryCodeBox(signal, otherwise) {
  const element = html("div", { class: "stack recovery-code" });
  /** @type {string | null | undefined} */
  let shown;

  async function confirm() {
    const code = await confirmedRecoveryCode(signal);
    if (code !== shown) fill(element, code ? ways(code) : html("p", {}, otherwise));
    shown = code;
    return code;
  }

  async function handOver() {
    const code = await confirm();
    if (code) noteCodeSaved(true);
    return code;
  }

  async function save() {
    const code = await handOver();
    if (!code) return;
    const text = `${t("code.file", { address: ROOT.href })}\n\n${code}\n`;
    download("citrusy-recovery-code.txt", text, "text/plain");
  }

  /** @param {string} code */
  const ways = (code) => [
    copyable(code, t("code.copy"), handOver),
    actions(button([icon("download"), t("code.download")], save)),
  ];

  await confirm();
  keepFresh(confirm, signal, () => !shown);
  return element;
}

/** @param {import("../core/router.js").Visit} visit */
export async function recoveryPanel({ signal, reload }) {
  async function replace() {
    const others = html("input", { type: "checkbox" });
    const body = [
      html("p", {}, t("account.replace")),
      html("label", { class: "check" }, others, t("account.replace.others")),
    ];
    const title = t("code.replace");
    if (!(await ask({ title, body, yes: title }, signal))) return;
    await replaceRecoveryCode(others.checked);
    noteCodeSaved(false);
    await reload();
  }
  return panel(
    t("account.code"),
    html("p", {}, t("account.code.text")),
    await recoveryCodeBox(signal, t("account.code.none")),
    actions(button(t("code.replace"), replace, { "data-key": "replace" })),
  );
}

/**
 * Without a way back an account is lost, so its code is shown one last time.
 * @param {string} title
 * @param {string} warning
 * @param {AbortSignal} signal
 */
export async function askToLeaveAccount(title, warning, signal) {
  const asking = new AbortController();
  try {
    const code = await recoveryCodeBox(anySignal(signal, asking.signal), t("account.leave.none"));
    return await ask({ title, body: [html("p", {}, warning), code], yes: title }, signal);
  } finally {
    asking.abort();
  }
}
