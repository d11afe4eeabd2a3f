// Bringing an account to this browser, with a passkey or its recovery code.

import { adoptAccount, myId } from "../api/account.js";
import { ApiError, call } from "../api/client.js";
import { connection } from "../api/connection.js";
import { fill, html } from "../core/dom.js";
import { describeError } from "../texts/describe.js";
import { t } from "../texts/translate.js";
import { actions, button, fieldForm, icon } from "../widgets/controls.js";
import { showDialog } from "../widgets/dialog.js";
import { notify } from "../widgets/notices.js";
import { askForPasskey, passkeysWork } from "./passkeys.js";
import { askToLeaveAccount } from "./recovery-code.js";
import { noteCodeSaved } from "./safekeeping.js";

/**
 * Signs in with a passkey in one press. Failing that, it asks for the recovery code.
 * @param {AbortSignal} signal
 */
export async function signInAtOnce(signal) {
  const trouble = (await passkeysWork()) ? await tryPasskey(signal) : "";
  if (trouble === null) return;
  const text = `${trouble} ${t("account.device.text")}`;
  await showDialog(
    t("account.already"),
    (_, __, open) => [html("p", {}, text), codeForm(open)],
    signal,
  );
}

/** Gives a function that draws the code's form and, where they work, the passkey's button. */
export async function waysIn() {
  const passkeys = await passkeysWork();
  return (/** @type {AbortSignal} */ signal) => {
    const complaint = html("p", { class: "complaint", role: "alert" });
    async function usePasskey() {
      const trouble = await tryPasskey(signal);
      fill(complaint, trouble && `${trouble} ${t("passkey.instead")}`);
    }
    const passkey = passkeys && actions(button([icon("key"), t("passkey.use")], usePasskey));
    return html("div", { class: "stack ways-in" }, codeForm(signal), passkey, passkey && complaint);
  };
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<string | null>} What kept it from working, if anything.
 */
async function tryPasskey(signal) {
  try {
    await signIn({ passkey: await askForPasskey(signal) }, signal);
    return null;
  } catch (error) {
    signal.throwIfAborted();
    return error instanceof ApiError ? describeError(error) : t("passkey.none");
  }
}

/** @param {AbortSignal} signal */
function codeForm(signal) {
  const input = { autocapitalize: "characters", spellcheck: "false" };
  const form = { name: "code", label: t("account.enter"), submit: t("account.signIn"), input };
  return fieldForm(form, (recovery_code) => signIn({ recovery_code }, signal));
}

/**
 * The proof is checked first, so that nobody is asked to leave an account for a mistyped code.
 * @param {NonNullable<Api.Input<"post", "/v1/tokens">["body"]>} body
 * @param {AbortSignal} signal
 */
export async function signIn(body, signal) {
  const { token, player } = await call("post", "/v1/tokens", { body, token: null, signal });
  const leavingAnother = myId() !== null && myId() !== player.id;
  const warning = t("account.switch", { name: player.name });
  if (leavingAnother && !(await askToLeaveAccount(t("account.signIn"), warning, signal))) {
    await call("delete", "/v1/tokens/current", { token });
    return;
  }
  const typed = body.recovery_code;
  const input = { body: { recovery_code: typed ?? "" }, token, repeatable: true, signal };
  const checked = typed ? await call("post", "/v1/players/me/recovery-code/check", input) : null;
  adoptAccount({ id: player.id, token, recoveryCode: checked?.recovery_code ?? null });
  if (typed) noteCodeSaved(true);
  notify(t("account.signedIn", { name: player.name }));
  connection.dispatchEvent(new Event("signedin"));
}
