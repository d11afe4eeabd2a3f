// The player's name.

import { myId } from "../api/account.js";
import { ApiError, call, refusedWith } from "../api/client.js";
import { linkTo } from "../core/address.js";
import { html } from "../core/dom.js";
import { describeError } from "../texts/describe.js";
import { t } from "../texts/translate.js";
import { fieldForm, panel } from "../widgets/controls.js";
import { notify } from "../widgets/notices.js";
import { ensureAccount } from "./returning.js";

const LONGEST_NAME = { player: 24, league: 40 };

/**
 * @param {keyof LONGEST_NAME} whose
 * @returns {(error: unknown) => string}
 */
export function describeNameError(whose) {
  return (error) => {
    if (refusedWith(error, "name_taken") && !myId()) return t("name.maybeYours");
    return error instanceof ApiError && error.fields.includes("name")
      ? t("name.invalid", { most: LONGEST_NAME[whose] })
      : describeError(error);
  };
}

/** @param {string} [value] */
export function nameField(value) {
  return { name: "name", label: t("account.name"), input: { value, autocomplete: "nickname" } };
}

/**
 * A newcomer gets an account only with this name, and so none if it is refused.
 * @param {string} name
 * @param {AbortSignal} signal
 */
export async function rename(name, signal) {
  if (!myId()) return ensureAccount(signal, name);
  await call("patch", "/v1/players/me", { body: { name }, repeatable: true, signal });
}

/**
 * @param {Api.Answer<"get", "/v1/players/me"> | null} me
 * @param {import("../core/router.js").Visit} visit
 */
export function namePanel(me, { signal, reload }) {
  const title = me ? t("account.hello", { name: me.name }) : t("account.guest");
  const page =
    me && html("a", { class: "more", href: linkTo(`player/${me.id}`) }, t("player.mine"));
  if (me?.name_locked) return panel(title, html("p", {}, t("error.name_locked")), page);
  const form = { ...nameField(me?.name), submit: t("save"), describe: describeNameError("player") };
  return panel(
    title,
    html("p", {}, t("account.name.text")),
    fieldForm(form, async (name) => {
      await rename(name, signal);
      notify(t("account.renamed"));
      await reload();
    }),
    page,
  );
}
