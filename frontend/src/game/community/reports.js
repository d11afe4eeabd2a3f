// Telling the moderators about a player or a league.

import { ensureAccount } from "../account/returning.js";
import { call } from "../api/client.js";
import { html } from "../core/dom.js";
import { t } from "../texts/translate.js";
import { remark } from "../widgets/controls.js";
import { ask } from "../widgets/dialog.js";
import { notify } from "../widgets/notices.js";

const REASONS = /** @type {const} */ (["name", "cheating", "other"]);

/**
 * @param {"players" | "leagues"} kind
 * @param {{id: string, name: string}} subject
 * @param {AbortSignal} signal
 */
export async function askToReport(kind, { id, name }, signal) {
  const radios = REASONS.map((value, index) =>
    html("input", { type: "radio", name: "reason", checked: index === 0, value }),
  );
  const labels = REASONS.map((each, index) =>
    html("label", {}, radios[index], t(`report.${each}`)),
  );
  const body = [
    html("fieldset", { class: "choices reasons" }, html("legend", {}, t("report.why")), labels),
    remark(t("report.text")),
  ];
  if (!(await ask({ title: t("report.title", { name }), body, yes: t("report") }, signal))) return;

  const reason = REASONS[radios.findIndex((radio) => radio.checked)] ?? "other";
  await ensureAccount(signal);
  const input = { path: { id }, body: { reason }, repeatable: true, signal };
  await call("post", `/v1/${kind}/{id}/reports`, input);
  notify(t("report.sent"));
}
