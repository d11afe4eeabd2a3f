// The ways back into the account, besides its recovery code.

import { ApiError, call } from "../api/client.js";
import { html } from "../core/dom.js";
import { describeError } from "../texts/describe.js";
import { formatTime, t } from "../texts/translate.js";
import { actions, button, icon, iconButton, panel } from "../widgets/controls.js";
import { ask } from "../widgets/dialog.js";
import { notify } from "../widgets/notices.js";
import { addPasskey } from "./passkeys.js";

/** @import { Visit } from "../core/router.js" */
/** @typedef {Awaited<ReturnType<typeof loadIdentities>>[number]} Identity */

/** @param {AbortSignal} signal */
export async function loadIdentities(signal) {
  return (await call("get", "/v1/players/me/identities", { signal })).identities;
}

/**
 * @param {() => unknown} onAdded
 * @param {AbortSignal} signal
 * @param {() => unknown} [onFailure]
 */
export function addPasskeyButton(onAdded, signal, onFailure) {
  async function add() {
    try {
      notify(t(`passkey.${await addPasskey(signal)}`));
    } catch (error) {
      signal.throwIfAborted();
      const reason = error instanceof ApiError ? describeError(error) : t("passkey.declined");
      notify(`${reason} ${t("passkey.instead")}`);
      return onFailure?.();
    }
    await onAdded();
  }
  const attributes = { class: "button primary", "data-key": "add-passkey" };
  return button([icon("key"), t("passkey.add")], add, attributes);
}

/**
 * @param {boolean} passkeys Whether one can be made here.
 * @param {Visit} visit
 */
export async function identitiesPanel(passkeys, visit) {
  const items = (await loadIdentities(visit.signal)).map((identity) => item(identity, visit));
  if (!passkeys && !items.length) return null;
  return panel(
    t("identities"),
    passkeys && html("p", {}, t("passkey.text")),
    items.length > 0 && html("ul", { class: "members identities" }, items),
    passkeys && actions(addPasskeyButton(visit.reload, visit.signal)),
  );
}

/**
 * @param {Identity} identity
 * @param {Visit} visit
 */
function item({ id, kind, issuer, created_at, last_used_at }, { signal, reload }) {
  const name = issuer
    ? new URL(issuer).host
    : t(kind === "passkey" ? "passkey" : "identity.external");
  const added = t("identity.added", { time: formatTime(created_at) });
  const used = last_used_at && t("identity.used", { time: formatTime(last_used_at) });
  const title = t("identity.remove", { name });
  async function remove() {
    const body = [html("p", {}, added), html("p", {}, t("identity.remove.text"))];
    if (!(await ask({ title, body, yes: t("identity.remove.yes"), danger: true }, signal))) return;
    await call("delete", "/v1/players/me/identities/{id}", { path: { id }, signal });
    await reload();
  }
  const words = html("div", {}, name, html("small", {}, added), used && html("small", {}, used));
  const style = { class: "button round quiet small", "data-key": id };
  return html("li", {}, words, iconButton("close", title, remove, style));
}
