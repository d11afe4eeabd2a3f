// Forms that show a refusal in place, and the dialog that asks for an action's reason.

import { refusedWith } from "../game/api/client.js";
import { fill, html } from "../game/core/dom.js";
import { actions, button, remark } from "../game/widgets/controls.js";
import { showDialog } from "../game/widgets/dialog.js";
import { labelled } from "./parts.js";
import { explain } from "./wording.js";

/** @import { Child } from "../game/core/dom.js" */

export const LONGEST_REASON = 500;

/**
 * @param {Child} fields
 * @param {Child} buttons
 * @param {() => Promise<unknown>} action
 */
export function form(fields, buttons, action) {
  const complaint = html("p", { class: "complaint", role: "alert" });
  let busy = false;

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    fill(complaint);
    await action().catch((error) => fill(complaint, explain(error)));
    busy = false;
  }
  return html("form", { class: "stack", onsubmit }, fields, complaint, actions(buttons));
}

/** @param {unknown} error */
const isOvertaken = (error) => refusedWith(error, "already_handled");

/**
 * @typedef {object} Decision
 * @property {string} title
 * @property {string} effect What will happen, and whether it can be undone.
 * @property {string} yes
 * @property {boolean} [danger]
 * @property {string} [reason] A suggestion.
 * @property {boolean} [reasonIsOptional]
 * @property {HTMLElement[]} [fields] Asked for before the reason.
 */

/**
 * Asks for a reason, and acts. The dialog stays open until the action has succeeded, and closing it
 * ends the action's retries. It throws if a colleague has handled the matter first.
 * @param {Decision} decision
 * @param {(reason: string, until: AbortSignal) => Promise<unknown>} action
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} Whether it was done.
 */
export async function decide(decision, action, signal) {
  const { title, effect, yes, danger, reason, reasonIsOptional, fields = [] } = decision;
  const why = html("input", {
    value: reason,
    required: !reasonIsOptional,
    maxlength: LONGEST_REASON,
  });
  const inputs = [
    html("p", {}, effect),
    ...fields,
    labelled("Reason, for the log", why),
    remark("A player’s export shows the reasons for their sanctions."),
  ];
  const submit = html("button", { class: danger ? "button danger" : "button primary" }, yes);
  /** @type {Promise<unknown> | undefined} */
  let acting;

  await showDialog(
    title,
    (accept, dismiss, open) => {
      const element = form(inputs, [button("Cancel", dismiss), submit], async () => {
        acting = action(why.value, open);
        await acting.catch((error) => isOvertaken(error) || Promise.reject(error));
        accept();
      });
      element.querySelector("input")?.setAttribute("autofocus", "");
      return element;
    },
    signal,
  );
  // Closing the dialog does not call back a request that is on its way.
  return (
    (await acting?.then(
      () => true,
      (error) => isOvertaken(error) && Promise.reject(error),
    )) ?? false
  );
}
