// The recovery code. Another device may replace it at any time, so the one that this browser
// keeps is shown, copied or downloaded only when the server has just confirmed it.

import { confirmedRecoveryCode, replaceRecoveryCode } from "../api/account.js";
import { live, PACE } from "../api/live.js";
import { HOME } from "../core/address.js";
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
export function recoveryCodeBox(signal, otherwise) {
  const element = html("div", { class: "stack recovery-code" });
  const part = live(
    { signal },
    {
      ask: () => confirmedRecoveryCode(signal),
      draw: (code) => fill(element, code ? ways(code) : html("p", {}, otherwise)),
      pace: (code) => (code ? PACE.usual : PACE.never),
    },
  );
  part.catch(() => fill(element, html("p", {}, otherwise)));

  async function handOver() {
    const code = await (await part).refresh();
    if (code) noteCodeSaved(true);
    return code;
  }

  async function save() {
    const code = await handOver();
    if (!code) return;
    const text = `${t("code.file", { address: HOME.href })}\n\n${code}\n`;
    download("citrusy-recovery-code.txt", text, "text/plain");
  }

  /** @param {string} code */
  const ways = (code) => [
    copyable(code, t("code.copy"), handOver),
    actions(button([icon("download"), t("code.download")], save)),
  ];

  return {
    element,
    ready: part.then(
      () => element,
      () => element,
    ),
  };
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
    await replaceRecoveryCode(others.checked, signal);
    noteCodeSaved(false);
    signal.throwIfAborted();
    await reload();
  }
  return panel(
    t("account.code"),
    html("p", {}, t("account.code.text")),
    await recoveryCodeBox(signal, t("account.code.none")).ready,
    actions(button(t("code.replace"), replace, { "data-key": "replace" })),
  );
}

/**
 * Without a way back an account is lost, so its code is shown one last time.
 * @param {string} title
 * @param {string} warning
 * @param {AbortSignal} signal
 */
export async function askToLeaveAccount(title, warning, signal, banned = false) {
  const otherwise = t(banned ? "account.leave.banned" : "account.leave.none");
  const asking = new AbortController();
  try {
    const code = await recoveryCodeBox(anySignal(signal, asking.signal), otherwise).ready;
    return await ask({ title, body: [html("p", {}, warning), code], yes: title }, signal);
  } finally {
    asking.abort();
  }
}
