import { go, linkTo } from "../../game/core/address.js";
import { html } from "../../game/core/dom.js";
import { formatTime } from "../../game/texts/translate.js";
import { fieldForm, remark } from "../../game/widgets/controls.js";
import { announce } from "../../game/widgets/notices.js";
import { playerLink, screen, stateTags, table } from "../parts.js";
import { admin } from "../session.js";
import { counted } from "../wording.js";

const MOST_FOUND = 50;

/** @type {import("../../game/core/router.js").View} */
export async function searchView({ options, signal, reload }) {
  const q = options.get("q") ?? "";
  const label = "The start of any word of a name, a player’s id or your own user id";
  const input = { value: q, maxlength: 400, spellcheck: "false", autocapitalize: "off" };
  const form = fieldForm({ name: "search", label, submit: "Search", input }, async (typed) =>
    typed === q ? reload() : go(linkTo("players", { q: typed })),
  );
  const panel = html("div", { class: "panel" }, form, q && (await results(q, signal)));
  return { ...screen("Players", panel), focus: form.querySelector("input") ?? undefined };
}

/**
 * @param {string} q
 * @param {AbortSignal} signal
 */
async function results(q, signal) {
  const query = { q, limit: MOST_FOUND };
  const { players } = await admin("get", "/v1/admin/players", { query, signal });
  announce(`${counted(players.length, "player")} found.`);
  return [
    table(
      players,
      {
        Player: (player) => [playerLink(player), stateTags(player)],
        Joined: ({ created_at }) => formatTime(created_at),
        Id: ({ id }) => html("code", {}, id),
      },
      "Nobody was found. A word of a name is matched from its first letter.",
    ),
    players.length === MOST_FOUND && remark("There may be more. Type more of the name."),
  ];
}
