import { isSendingMove } from "../api/moves.js";
import { emblem, symbol } from "../board/art.js";
import { html } from "../core/dom.js";
import { t } from "../texts/translate.js";

/** Stands in for the first screen for as long as that is waiting for the server. */
export function offlineNotice() {
  return html(
    "div",
    { class: "page narrow failure offline" },
    emblem(symbol("watering-can")),
    html("h1", {}, t(navigator.onLine ? "offline.server" : "offline")),
    html("p", {}, t("offline.text")),
    isSendingMove() && html("p", {}, t("move.kept")),
  );
}
