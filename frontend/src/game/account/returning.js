// A browser without an account may belong to someone who has one. So every account is made here,
// and where there is a sign of an earlier one, the player is asked first.

import { myId, resumeFormerAccount, signUp } from "../api/account.js";
import { HOME, IS_ELSEWHERE, linkTo } from "../core/address.js";
import { byId, fill, html } from "../core/dom.js";
import { recall } from "../core/storage.js";
import { t } from "../texts/translate.js";
import { actions, button, linkButton } from "../widgets/controls.js";
import { showDialog } from "../widgets/dialog.js";
import { recoveryCodeBox } from "./recovery-code.js";
import { signInAtOnce, waysIn } from "./sign-in.js";

/** Why a visitor without an account may be no stranger. */
function sign() {
  if (IS_ELSEWHERE) return t("elsewhere", { name: HOME.host });
  if (recall("formerAccounts")?.length) return t("returning.signedOut");
  // An app on the home screen may not see what the browser has stored.
  return matchMedia("(display-mode: standalone)").matches ? t("returning.installed") : null;
}

/** @param {string} [hash] */
const wayHome = (hash = location.hash) =>
  linkButton(t("elsewhere.go"), HOME.href + hash, { class: "button primary" });

/**
 * It throws as if aborted when the player signs in instead, or thinks better of it.
 * @param {AbortSignal} signal
 * @param {string} [name] For a new account. Without one, it gets a made-up name.
 */
export async function ensureAccount(signal, name) {
  if (myId() || (await resumeFormerAccount(signal))) return;
  const reason = sign();
  if (reason && !(await wantsNewAccount(reason, signal))) {
    throw new DOMException("No account was wanted.", "AbortError");
  }
  await signUp(signal, name);
}

/**
 * @param {string} reason
 * @param {AbortSignal} signal
 */
async function wantsNewAccount(reason, signal) {
  const ways = await waysIn();
  return showDialog(
    t("returning"),
    (accept, _, open) => [
      html("p", {}, reason),
      IS_ELSEWHERE ? wayHome() : ways(open),
      actions(button(t("returning.new"), accept)),
    ],
    signal,
  );
}

/**
 * For the screens at which a visitor may arrive. Nothing, if somebody is signed in.
 * @param {AbortSignal} signal
 */
export function offerToSignIn(signal) {
  return !myId() && alreadyPlayButton(signal);
}

/** @param {AbortSignal} signal */
export function alreadyPlayButton(signal) {
  return button(t("account.already"), () => signInAtOnce(signal), { class: "button quiet" });
}

/**
 * The strip above a screen, for a visitor at the wrong address or one who may have an account.
 * @param {string} screen
 * @param {AbortSignal} signal
 */
export function showWelcome(screen, signal) {
  const reason = sign();
  let content = null;
  if (IS_ELSEWHERE && myId()) {
    const mover = button(t("elsewhere.move"), () => moveAccount(signal));
    content = [html("p", {}, reason, " ", t("elsewhere.account")), mover];
  } else if (IS_ELSEWHERE) {
    content = [html("p", {}, reason), wayHome()];
  } else if (reason && !myId() && screen !== "account") {
    content = [html("p", {}, reason), button(t("returning.signIn"), () => signInAtOnce(signal))];
  }
  fill(byId("welcome"), content);
}

/**
 * By its code, which the player carries: in a link, it would stay in the browser's history.
 * @param {AbortSignal} signal
 */
function moveAccount(signal) {
  return showDialog(
    t("elsewhere.move"),
    (_, __, open) => [
      html("p", {}, t("elsewhere.move.text")),
      recoveryCodeBox(open, t("account.code.none")).element,
      actions(wayHome(linkTo("account"))),
    ],
    signal,
  );
}
