// The list of blocked players. Only here are their names shown, so that a block can be undone.

import { myBlocks, unblock } from "../community/blocks.js";
import { html } from "../core/dom.js";
import { t } from "../texts/translate.js";
import { button, panel } from "../widgets/controls.js";
import { notify } from "../widgets/notices.js";

/** @param {import("../core/router.js").Visit} visit */
export async function blockedPanel({ signal, reload }) {
  const items = (await myBlocks.afresh()).map((player) => {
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
