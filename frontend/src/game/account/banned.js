import { call, refusedWith } from "../api/client.js";
import { live } from "../api/live.js";
import { html } from "../core/dom.js";
import { t } from "../texts/translate.js";
import { dataPanel } from "./data.js";

/**
 * Stands in for every screen while the account is banned, since the server refuses them all.
 * @param {import("../core/router.js").Visit} visit
 */
export function bannedScreen(visit) {
  const title = t("banned");
  const data = dataPanel(visit, { banned: true });
  const content = [html("h1", {}, title), html("p", {}, t("banned.text")), data];
  const isStillBanned = () =>
    call("get", "/v1/players/me", { signal: visit.signal }).then(
      () => false,
      (error) => refusedWith(error, "banned") || Promise.reject(error),
    );
  void live(visit, {
    ask: async (again) => !again || isStillBanned(),
    draw: (banned) => banned || visit.reload(),
  });
  return { title, element: html("div", { class: "page narrow" }, content) };
}
