import { bannedScreen } from "../account/banned.js";
import { refusedWith } from "../api/client.js";
import { emblem, symbol } from "../board/art.js";
import { linkTo } from "../core/address.js";
import { html } from "../core/dom.js";
import { describeError } from "../texts/describe.js";
import { t } from "../texts/translate.js";
import { actions, button, linkButton } from "../widgets/controls.js";

/**
 * Stands in for a screen that could not be loaded.
 * @param {unknown} error Null for an address that names no screen.
 * @param {import("../core/router.js").Visit} visit
 */
export function failureScreen(error, visit) {
  if (refusedWith(error, "banned")) return bannedScreen(visit);
  if (error instanceof Error && !("code" in error)) reportError(error);
  const title = t("failure");
  const atHome = location.hash.length <= linkTo("").length;
  const mayPass = atHome || (error !== null && !refusedWith(error, "not_found", "forbidden"));
  const element = html(
    "div",
    { class: "page narrow failure" },
    emblem(symbol("squirrel", 0, 0, 1.2)),
    html("h1", {}, title),
    html("p", {}, error === null ? t("error.not_found") : describeError(error)),
    actions(
      !atHome && linkButton(t("result.today"), linkTo(""), { class: "button primary" }),
      mayPass && button(t("failure.retry"), visit.reload),
    ),
  );
  return { title, element };
}
