// Another player's name, and what can be done about them.

import { html } from "../core/dom.js";
import { t } from "../texts/translate.js";
import { actions, button, iconButton } from "../widgets/controls.js";
import { showDialog } from "../widgets/dialog.js";
import { notify } from "../widgets/notices.js";
import { block, isBlocked, nameOf, unblock } from "./blocks.js";
import { askToReport } from "./reports.js";

/** @import { Player } from "./blocks.js" */

/** @param {Player} player */
export function playerName(player) {
  return html("bdi", { class: isBlocked(player) && "blocked" }, nameOf(player));
}

/**
 * @param {Player} player
 * @param {string} list Tells apart the buttons of a player who is in two lists on one screen.
 * @param {AbortSignal} signal
 */
export function playerMenuButton(player, list, signal) {
  const key = `${list}-menu-${player.id}`;
  async function open() {
    await showMenu(player, signal);
    // The list may have been drawn anew meanwhile, with another button in this one's place.
    const successor = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
    if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
  }
  return iconButton("more", t("player.menu", { name: nameOf(player) }), open, {
    class: "button round quiet small",
    "aria-haspopup": "dialog",
    "data-key": key,
  });
}

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
async function showMenu(player, signal) {
  const name = nameOf(player);
  const wasBlocked = isBlocked(player);
  const deeds = {
    report: () => askToReport("players", { id: player.id, name }, signal),
    block: () => block(player, signal).then(() => notify(t("block.done"))),
    unblock: () => unblock(player, signal).then(() => notify(t("unblock.done"))),
  };
  /** @type {keyof deeds} */
  let chosen = "report";
  /** @param {() => void} accept */
  function content(accept) {
    /** @type {(keyof deeds)[]} */
    const offered = ["report", wasBlocked ? "unblock" : "block"];
    const buttons = offered.map((deed) =>
      button(t(deed), () => {
        chosen = deed;
        accept();
      }),
    );
    return [html("p", {}, t("block.text")), actions(buttons)];
  }
  if (await showDialog(name, content, signal)) await deeds[chosen]();
}
