// Handing text to the player. Sharing and the clipboard need HTTPS, so each has a way round.

import { html, plain } from "../core/dom.js";
import { t } from "../texts/translate.js";
import { button, iconButton } from "./controls.js";
import { showDialog } from "./dialog.js";
import { notify } from "./notices.js";

/**
 * Opens a phone's share sheet, or else copies.
 * @param {string} words
 */
export async function share(words) {
  const text = plain(words);
  if (!("share" in navigator && matchMedia("(pointer: coarse)").matches)) return copy(text);
  try {
    await navigator.share({ text });
  } catch (error) {
    const cancelled = error instanceof DOMException && error.name === "AbortError";
    if (!cancelled) await copy(text);
  }
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    notify(t("copied"));
  } catch {
    await offerToCopy(text);
  }
}

/** @param {string} text */
async function offerToCopy(text) {
  const rows = text.split("\n").length + 1;
  const area = html("textarea", { readonly: true, rows, "aria-label": t("copy") }, text);
  const closed = showDialog(t("copy"), (accept) => {
    const copySelection = () => {
      area.select();
      if (!document.execCommand("copy")) return;
      accept();
      notify(t("copied"));
    };
    return [area, button(t("copy"), copySelection, { class: "button primary", autofocus: true })];
  });
  await closed;
}

/**
 * A code or link, shown with a button that copies it.
 * @param {string} text
 * @param {string} label The button's.
 * @param {() => Promise<string | null>} [current] For a code that may have been replaced since.
 */
export function copyable(text, label, current = async () => text) {
  async function copyCurrent() {
    const wanted = await current();
    if (wanted) await copy(wanted);
  }
  const copier = iconButton("copy", label, copyCurrent, { class: "button round quiet" });
  return html("div", { class: "copyable" }, html("code", {}, text), copier);
}

/**
 * @param {string} name
 * @param {string} text
 * @param {string} type
 */
export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
