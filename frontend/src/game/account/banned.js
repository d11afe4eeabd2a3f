import { html } from "../core/dom.js";
import { t } from "../texts/translate.js";
import { dataPanel } from "./data.js";

/**
 * Stands in for every screen while the account is banned, since the server refuses them all.
 * @param {import("../core/router.js").Visit} visit
 */
export function bannedScreen(visit) {
  const title = t("banned");
  const content = [html("h1", {}, title), html("p", {}, t("banned.text")), dataPanel(visit)];
  return { title, element: html("div", { class: "page narrow" }, content) };
}
