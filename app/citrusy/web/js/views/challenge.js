// Where a challenge's link leads.

import { myId } from "../api/account.js";
import { call } from "../api/client.js";
import { challengeBoard } from "../api/contests.js";
import { stillLife } from "../board/sketches.js";
import { challengeUrl } from "../core/address.js";
import { html } from "../core/dom.js";
import { describeChallenge, describeDeadline, describeMode } from "../texts/describe.js";
import { t } from "../texts/translate.js";
import { actions, button, icon, panel, remark } from "../widgets/controls.js";
import { afterwards, entrance } from "../widgets/entrance.js";
import { showGuide } from "../widgets/guide.js";
import { copyable, share } from "../widgets/share.js";
import { liveStandings } from "../widgets/standings.js";

/** @type {import("../core/router.js").View} */
export async function challengeView({ id, signal }) {
  const key = { challenge_id: id };
  const [challenge, standings] = await Promise.all([
    call("get", "/v1/challenges/{id}", { path: { id }, signal }),
    liveStandings(challengeBoard(id), signal),
  ]);
  const title = describeChallenge(challenge, myId());
  const url = challengeUrl(id);
  const gauntlet = html(
    "div",
    { class: "hero-words" },
    html("p", { class: "eyebrow" }, describeMode({ ...challenge, mode: "challenge" })),
    html("h1", {}, title),
    html("p", { class: "lead" }, t("challenge.text")),
    actions(
      entrance(challenge, key, t("challenge.play"), signal),
      afterwards(challenge, key, signal),
      button(t("guide"), showGuide, { class: "button quiet" }),
    ),
    remark(describeDeadline(challenge)),
  );
  const invite = () => share(`${t("challenge.invitation")}\n${url}`);
  const invitation = panel(
    t("challenge.link"),
    copyable(url, t("challenge.copy")),
    actions(button([icon("share"), t("share")], invite)),
  );
  const element = html(
    "div",
    { class: "page challenge" },
    html("section", { class: "hero" }, gauntlet, stillLife()),
    html("div", { class: "columns" }, panel(t("nav.leaderboard"), standings), invitation),
  );
  return { title, element };
}
