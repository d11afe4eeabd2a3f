import { linkTo } from "../../game/core/address.js";
import { html } from "../../game/core/dom.js";
import { formatTime } from "../../game/texts/translate.js";
import { actions, linkButton, remark } from "../../game/widgets/controls.js";
import { playerLink, screen, table } from "../parts.js";
import { admin } from "../session.js";
import { actionText } from "../wording.js";

const PAGE_SIZE = 50;

/** @type {import("../../game/core/router.js").View} */
export async function logView({ options, signal }) {
  const [player, cursor] = [options.get("player"), options.get("cursor")];
  const query = { player, cursor, limit: PAGE_SIZE };
  const page = await admin("get", "/v1/admin/log", { query, signal });
  const lines = table(
    page.actions,
    {
      What: actionText,
      Player: whom,
      Why: ({ reason }) => reason && html("bdi", {}, reason),
      Who: ({ staff }) => html("bdi", {}, staff),
      When: ({ at }) => formatTime(at),
    },
    "Nothing has been logged.",
  );
  const links = actions(
    cursor && linkButton("Newest", linkTo("log", { player })),
    page.next && linkButton("Older", linkTo("log", { player, cursor: page.next })),
    player && linkButton("The whole log", linkTo("log")),
  );
  const scope = player ? "What was done to one player" : "What staff and the commands did";
  const panel = html("div", { class: "panel" }, lines, links);
  const shown = screen("Log", remark(`${scope}, newest first.`), panel);
  return { ...shown, onArrival: () => scrollTo(0, 0) };
}

/** @param {Staff.Action} action */
function whom({ player_id: id, player_name: name }) {
  if (!id) return null;
  if (name) return playerLink({ id, name });
  return html("a", { href: linkTo("log", { player: id }) }, "An erased player");
}
