// The line under every screen but the table: the operator's links, and the game's credit.

import { about } from "../api/shared.js";
import { ROOT } from "../core/address.js";
import { byId, fill, html } from "../core/dom.js";
import { t } from "../texts/translate.js";

export async function showColophon() {
  const site = await about();
  const links = [
    [site.privacy_url, t("site.privacy")],
    [site.terms_url, t("site.terms")],
    [site.contact_url, t("site.contact")],
    [`${ROOT.href}docs`, t("home.api")],
  ].map(([href, text]) => href && html("a", { href }, text));
  fill(byId("colophon"), html("p", {}, links), html("p", {}, t("home.credit")));
}
