// What players ask support for: their data, an erasure, or a way back in.

import { html } from "../game/core/dom.js";
import { actions, button } from "../game/widgets/controls.js";
import { showDialog } from "../game/widgets/dialog.js";
import { copyable, download } from "../game/widgets/share.js";
import { decide } from "./forms.js";
import { checkbox } from "./parts.js";
import { admin } from "./session.js";

/** @import { Named } from "./sanctions.js" */

function ownerCheck() {
  return checkbox("I have made sure that the account’s owner asked for this", { required: true })
    .element;
}

/**
 * @param {Named} player
 * @param {AbortSignal} signal
 */
export function exportData({ id, name }, signal) {
  const effect = "You get a file to send them. It leaves out games of deals that are still secret.";
  return decide(
    { title: `Download the data of ${name}?`, effect, yes: "Download", fields: [ownerCheck()] },
    async (reason, until) => {
      const input = { path: { id }, query: { reason }, signal: until };
      const data = await admin("get", "/v1/admin/players/{id}/export", input);
      download(`citrusy-export-${id}.json`, JSON.stringify(data, null, 2), "application/json");
    },
    signal,
  );
}

/**
 * @param {Named} player
 * @param {AbortSignal} signal
 */
export function erase({ id, name }, signal) {
  const effect = "Their name, games and ways to sign in are deleted. This cannot be undone.";
  return decide(
    { title: `Erase ${name}?`, effect, yes: "Erase", danger: true, fields: [ownerCheck()] },
    (reason, until) =>
      admin("delete", "/v1/admin/players/{id}", { path: { id }, query: { reason }, until }),
    signal,
  );
}

/**
 * @param {Named} player
 * @param {AbortSignal} signal
 */
export async function newRecoveryCode({ id, name }, signal) {
  const revoke = checkbox("It was stolen: sign out all devices, and unlink later identities");
  const effect = "Whoever gets the new code has the account. The old code stops working.";
  const fields = [ownerCheck(), revoke.element];
  let code = "";
  const done = await decide(
    { title: `Make a recovery code for ${name}?`, effect, yes: "Make the code", fields },
    async (reason, until) => {
      const input = { path: { id }, body: { reason, revoke_tokens: revoke.input.checked }, until };
      code = (await admin("post", "/v1/admin/players/{id}/recovery-code", input)).recovery_code;
    },
    signal,
  );
  if (!done) return false;
  await showDialog(
    "The new recovery code",
    (accept) => [
      html("p", {}, "It is shown only now. The player enters it in the game, under Account."),
      copyable(code, "Copy the code"),
      actions(button("Done", accept, { class: "button primary" })),
    ],
    signal,
    { precious: true },
  );
  return true;
}
