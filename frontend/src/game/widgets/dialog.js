import { html } from "../core/dom.js";
import { addLayer } from "../core/history.js";
import { t } from "../texts/translate.js";
import { actions, button, iconButton } from "./controls.js";

/** @import { Child } from "../core/dom.js" */

/** The second half of a double tap comes within this time, and must not answer the dialog. */
const OPENING_TIME = 500;

let dialogsShown = 0;

/**
 * Shows a modal dialog until it is answered or dismissed, or its screen is left. Back dismisses
 * it. Change the address only after the promise has resolved.
 * @param {string} title
 * @param {(accept: () => void, dismiss: () => void, open: AbortSignal) => Child} content Whatever
 *   is begun in the dialog takes the signal `open`, so that closing the dialog calls it off.
 * @param {AbortSignal} [signal]
 * @param {{precious?: boolean}} [options] What cannot be shown again is closed only by a button.
 * @returns {Promise<boolean>} Whether it was accepted.
 */
export function showDialog(title, content, signal, { precious = false } = {}) {
  if (signal?.aborted) return Promise.resolve(false);
  const heading = html("h2", { id: `dialog-title-${++dialogsShown}` }, title);
  const dialog = html("dialog", { class: "opening", "aria-labelledby": heading.id });
  /** @type {boolean | undefined} */
  let accepted;
  const open = new AbortController();

  return new Promise((resolve) => {
    const leave = addLayer(() => {
      signal?.removeEventListener("abort", dismiss);
      open.abort();
      dialog.close();
      dialog.remove();
      resolve(accepted ?? false);
    });
    /** @param {boolean} yes */
    function answer(yes) {
      accepted ??= yes;
      open.abort();
      leave();
    }
    const dismiss = () => answer(false);

    const close = iconButton("close", t("close"), dismiss, { class: "button round quiet" });
    const body = content(() => answer(true), dismiss, open.signal);
    dialog.append(html("div", { class: "dialog-body" }, html("header", {}, heading, close), body));

    ignoreFirstPresses(dialog);
    // Only the backdrop counts as the dialog itself: the body covers the rest.
    dialog.addEventListener("pointerdown", ({ target }) => {
      if (target === dialog && !precious) dismiss();
    });
    dialog.addEventListener("cancel", (event) => {
      event.preventDefault();
      if (!precious) dismiss();
    });
    dialog.addEventListener("close", dismiss);
    signal?.addEventListener("abort", dismiss);
    document.body.append(dialog);
    dialog.showModal();
    dialog.scrollTop = 0;
  });
}

/** @param {HTMLDialogElement} dialog */
function ignoreFirstPresses(dialog) {
  const opened = new AbortController();
  /** @param {Event} event */
  function ignore(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  for (const type of ["pointerdown", "mousedown", "click"]) {
    dialog.addEventListener(type, ignore, { capture: true, signal: opened.signal });
  }
  setTimeout(() => {
    opened.abort();
    dialog.classList.remove("opening");
  }, OPENING_TIME);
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
