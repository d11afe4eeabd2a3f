import { html } from "../core/dom.js";
import { t } from "../texts/translate.js";
import { periodStandings } from "../widgets/periods.js";
import { goToRowAskedFor } from "../widgets/standings.js";

/** @type {import("../core/router.js").View} */
export async function leaderboardView(visit) {
  const title = t("nav.leaderboard");
  const standings = await periodStandings("leaderboard", visit);
  const element = html("div", { class: "page narrow" }, html("h1", {}, title), standings);
  return { title, element, onArrival: goToRowAskedFor };
}
