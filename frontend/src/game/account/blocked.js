// The list of blocked players. Only here are their names shown, so that a block can be undone.

import { unblock } from "../community/blocks.js";
import { html } from "../core/dom.js";
import { t } from "../texts/translate.js";
import { button, panel } from "../widgets/controls.js";
import { notify } from "../widgets/notices.js";

/**
 * @param {readonly import("../community/blocks.js").Player[]} players
 * @param {import("../core/router.js").Visit} visit
 */
export function blockedPanel(players, { signal, reload }) {
  const items = players.map((player) => {
    async function undo() {
      await unblock(player, signal);
      notify(t("unblock.done"));
      await reload();
    }
    const label = t("unblock.named", { name: player.name });
    const undoer = button(t("unblock"), undo, { class: "button quiet", "aria-label": label });
    return html("li", {}, html("bdi", {}, player.name), undoer);
  });
  return items.length > 0 && panel(t("blocked"), html("ul", { class: "members" }, items));
}
