// How to play, in pictures.

import { LESSONS } from "../board/sketches.js";
import { html } from "../core/dom.js";
import { t } from "../texts/translate.js";
import { actions, button } from "./controls.js";
import { showDialog } from "./dialog.js";

/** @param {(keyof typeof LESSONS)[]} names */
export function lessons(names) {
  const items = names.map((name) =>
    html(
      "li",
      {},
      LESSONS[name](),
      html("h3", {}, t(`guide.${name}`)),
      html("p", {}, t(`guide.${name}.text`)),
    ),
  );
  return html("ol", { class: "lessons" }, items);
}

export function showGuide() {
  return showDialog(t("guide"), (accept) => [
    lessons(["overlap", "match", "grow", "glade", "squirrel", "score"]),
    html("p", {}, t("guide.recipes")),
    html("p", {}, t("guide.controls")),
    actions(button(t("guide.done"), accept, { class: "button primary" })),
  ]);
}
