// The player's name.

import { ensureAccount } from "../api/account.js";
import { ApiError, call } from "../api/client.js";
import { html } from "../core/dom.js";
import { describeError } from "../texts/describe.js";
import { t } from "../texts/translate.js";
import { fieldForm, panel } from "../widgets/controls.js";
import { notify } from "../widgets/notices.js";

const LONGEST_NAME = { player: 24, league: 40 };

/**
 * @param {keyof LONGEST_NAME} whose
 * @returns {(error: unknown) => string}
 */
export function describeNameError(whose) {
  return (error) =>
    error instanceof ApiError && error.code === "invalid_request" && error.fields.includes("name")
      ? t("name.invalid", { most: LONGEST_NAME[whose] })
      : describeError(error);
}

/** @param {string} [value] */
export function nameField(value) {
  return { name: "name", label: t("account.name"), input: { value, autocomplete: "nickname" } };
}

/**
 * @param {string} name
 * @param {AbortSignal} signal
 */
export async function rename(name, signal) {
  await ensureAccount(signal);
  await call("patch", "/v1/players/me", { body: { name }, repeatable: true, signal });
}

/**
 * @param {Api.Answer<"get", "/v1/players/me"> | null} me
 * @param {import("../core/router.js").Visit} visit
 */
export function namePanel(me, { signal, reload }) {
  const title = me ? t("account.hello", { name: me.name }) : t("account.guest");
  if (me?.name_locked) return panel(title, html("p", {}, t("error.name_locked")));
  const form = { ...nameField(me?.name), submit: t("save"), describe: describeNameError("player") };
  return panel(
    title,
    html("p", {}, t("account.name.text")),
    fieldForm(form, async (name) => {
      await rename(name, signal);
      notify(t("account.renamed"));
      await reload();
    }),
  );
}
