import { html } from "../core/dom.js";
import { t } from "../texts/translate.js";
import { actions, button, iconButton } from "./controls.js";

/** @import { Child } from "../core/dom.js" */

/**
 * Shows a modal dialog until it is answered or dismissed, or its screen is left.
 * @param {string} title
 * @param {(accept: () => void, dismiss: () => void) => Child} content
 * @param {AbortSignal} [signal]
 * @returns {Promise<boolean>} Whether it was accepted.
 */
export function showDialog(title, content, signal) {
  const dialog = html("dialog", { "aria-labelledby": "dialog-title" });
  const dismiss = () => dialog.close();
  const heading = html("h2", { id: "dialog-title" }, title);
  const close = iconButton("close", t("close"), dismiss, { class: "button round quiet" });
  const body = content(() => dialog.close("accepted"), dismiss);
  dialog.append(html("div", { class: "dialog-body" }, html("header", {}, heading, close), body));

  // Only the backdrop counts as the dialog itself: the body covers the rest.
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && dismiss());
  addEventListener("hashchange", dismiss);
  signal?.addEventListener("abort", dismiss);
  document.body.append(dialog);
  dialog.showModal();

  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      removeEventListener("hashchange", dismiss);
      dialog.remove();
      resolve(dialog.returnValue === "accepted");
    });
  });
}

/**
 * Asks before something that cannot be undone. The keyboard starts on Cancel, so that one Enter
 * too many does no harm.
 * @param {{title: string, body: Child, yes: string, danger?: boolean}} question
 * @param {AbortSignal} [signal]
 */
export function ask({ title, body, yes, danger = false }, signal) {
  const style = danger ? "button danger" : "button primary";
  return showDialog(
    title,
    (accept, dismiss) => [
      html("div", { class: "stack" }, typeof body === "string" ? html("p", {}, body) : body),
      actions(
        button(t("cancel"), dismiss, { autofocus: true }),
        button(yes, accept, { class: style }),
      ),
    ],
    signal,
  );
}
