// The polite question after a ranked game: would the player like not to lose all this?

import { confirmedRecoveryCode, myId } from "../api/account.js";
import { ApiError } from "../api/client.js";
import { serverNow, today } from "../api/today.js";
import { linkTo } from "../core/address.js";
import { fill, html } from "../core/dom.js";
import { t } from "../texts/translate.js";
import { actions, button } from "../widgets/controls.js";
import { addPasskeyButton, loadIdentities } from "./identities.js";
import { passkeysWork } from "./passkeys.js";
import { recoveryCodeBox } from "./recovery-code.js";
import { noteAsked, safekeeping } from "./safekeeping.js";

/** Under a week, since that is how long Safari keeps the storage of a site that is not visited. */
const PAUSE_BETWEEN_ASKING = 5 * 86_400_000;

/**
 * A panel for the result of the player's own ranked game. It is null unless the account has no
 * way back, and no other game has asked lately. It stays on that result until it is answered.
 * @param {string} gameId
 * @param {AbortSignal} signal
 */
export async function keepStreakOffer(gameId, signal) {
  await today(); // for the server's time
  const { askedAt, openOn } = safekeeping();
  if (!myId() || (openOn !== gameId && serverNow() - askedAt < PAUSE_BETWEEN_ASKING)) return null;
  try {
    return await offer(gameId, signal);
  } catch (error) {
    // A result is not held up for the sake of this question.
    if (error instanceof ApiError) return null;
    throw error;
  }
}

/**
 * @param {string} gameId
 * @param {AbortSignal} signal
 */
async function offer(gameId, signal) {
  const [passkeys, identities, savedCode] = await Promise.all([
    passkeysWork(),
    loadIdentities(signal),
    safekeeping().codeSaved && confirmedRecoveryCode(signal),
  ]);
  const isSafe = identities.length > 0 || savedCode;
  noteAsked(serverNow(), isSafe ? undefined : gameId);
  if (isSafe) return null;

  const heading = html("h2", { tabindex: -1 }, t("keep"));
  const element = html("section", { class: "panel keep-streak" });
  /** @param {...import("../core/dom.js").Child} content */
  const show = (...content) => fill(element, heading, ...content);
  function dismiss() {
    noteAsked(serverNow());
    element.remove();
  }
  /** @param {string} label */
  const dismissal = (label) => button(label, dismiss, { class: "button quiet" });

  async function offerCode() {
    const account = html("a", { href: linkTo("account") }, t("nav.account"));
    const box = await recoveryCodeBox(signal, [t("account.code.none"), " ", account]).ready;
    show(html("p", {}, t("keep.code")), box, actions(dismissal(t("close"))));
  }
  function thank() {
    show(html("p", {}, t("keep.done")));
    heading.focus();
  }
  if (passkeys) {
    const useCode = () => offerCode().then(() => heading.focus());
    const choices = actions(
      addPasskeyButton(thank, signal, useCode),
      button(t("keep.instead"), useCode),
      dismissal(t("keep.later")),
    );
    show(html("p", {}, t("keep.passkey")), choices);
  } else {
    await offerCode();
  }
  // Pages without HTTPS have no `storage`.
  void navigator.storage?.persist();
  return element;
}
