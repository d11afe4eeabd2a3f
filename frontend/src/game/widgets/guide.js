// How to play, in pictures.

import { startGuidedGame } from "../api/games.js";
import { LESSONS } from "../board/sketches.js";
import { go } from "../core/address.js";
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

export async function showGuide() {
  let link = "";
  const wantsToTry = await showDialog(t("guide"), (accept, dismiss, open) => [
    lessons(["overlap", "match", "grow", "glade", "squirrel", "score"]),
    html("p", {}, t("guide.recipes")),
    html("p", {}, t("guide.controls")),
    actions(
      button(t("tutor.start"), async () => {
        link = await startGuidedGame(open);
        accept();
      }),
      button(t("guide.done"), dismiss, { class: "button primary" }),
    ),
  ]);
  if (wantsToTry) go(link);
}
