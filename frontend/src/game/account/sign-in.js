// Bringing an account to this browser, with a passkey or its recovery code.

import { adoptAccount, myId } from "../api/account.js";
import { call, refusedWith } from "../api/client.js";
import { html } from "../core/dom.js";
import { describeError } from "../texts/describe.js";
import { t } from "../texts/translate.js";
import { actions, button, fieldForm, icon, panel } from "../widgets/controls.js";
import { showDialog } from "../widgets/dialog.js";
import { notify } from "../widgets/notices.js";
import { askForPasskey, passkeysWork } from "./passkeys.js";
import { askToLeaveAccount } from "./recovery-code.js";
import { noteCodeSaved } from "./safekeeping.js";

/** @import { Visit } from "../core/router.js" */

/**
 * Signs in with a passkey in one press. Failing that, it asks for the recovery code.
 * @param {Visit} visit
 */
export function alreadyPlayButton(visit) {
  async function begin() {
    const trouble = (await passkeysWork()) ? await tryPasskey(visit) : "";
    if (trouble === null) return;
    const text = `${trouble} ${t("account.device.text")}`;
    await showDialog(
      t("account.already"),
      () => [html("p", {}, text), codeForm(visit)],
      visit.signal,
    );
  }
  return button(t("account.already"), begin, { class: "button quiet" });
}

/**
 * @param {boolean} passkeys Whether one can be used here.
 * @param {Visit} visit
 */
export function signInPanel(passkeys, visit) {
  async function usePasskey() {
    const trouble = await tryPasskey(visit);
    if (trouble) notify(trouble);
  }
  return panel(
    t("account.device"),
    html("p", {}, t("account.device.text")),
    codeForm(visit),
    passkeys && actions(button([icon("key"), t("passkey.use")], usePasskey)),
  );
}

/**
 * @param {Visit} visit
 * @returns {Promise<string | null>} What kept it from working, if anything.
 */
async function tryPasskey(visit) {
  const passkey = await askForPasskey(visit.signal);
  if (!passkey) return t("passkey.none");
  try {
    await signIn({ passkey }, visit);
    return null;
  } catch (error) {
    if (refusedWith(error, "invalid_identity")) return describeError(error);
    throw error;
  }
}

/** @param {Visit} visit */
function codeForm(visit) {
  const input = { autocapitalize: "characters", spellcheck: "false" };
  const form = { name: "code", label: t("account.enter"), submit: t("account.signIn"), input };
  return fieldForm(form, (recovery_code) => signIn({ recovery_code }, visit));
}

/**
 * The proof is checked first, so that nobody is asked to leave an account for a mistyped code.
 * @param {NonNullable<Api.Input<"post", "/v1/tokens">["body"]>} body
 * @param {Visit} visit
 */
export async function signIn(body, { signal, reload }) {
  const { token, player } = await call("post", "/v1/tokens", { body, token: null, signal });
  const leavingAnother = myId() !== null && myId() !== player.id;
  const warning = t("account.switch", { name: player.name });
  if (leavingAnother && !(await askToLeaveAccount(t("account.signIn"), warning, signal))) {
    await call("delete", "/v1/tokens/current", { token });
    return;
  }
  adoptAccount({ id: player.id, token, recoveryCode: body.recovery_code ?? null });
  if (body.recovery_code) noteCodeSaved(true);
  notify(t("account.signedIn", { name: player.name }));
  await reload();
}
