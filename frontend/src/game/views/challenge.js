// Where a challenge's link leads.

import { offerToSignIn } from "../account/returning.js";
import { call } from "../api/client.js";
import { challengeBoard } from "../api/contests.js";
import { live } from "../api/live.js";
import { stillLife } from "../board/sketches.js";
import { myBlocks } from "../community/blocks.js";
import { challengeTitle } from "../community/challenges.js";
import { outcomeOf } from "../community/contest-state.js";
import { challengeUrl } from "../core/address.js";
import { fill, html } from "../core/dom.js";
import { SITE_NAME } from "../core/site.js";
import { describeDeadline, describeMode } from "../texts/describe.js";
import { formatTime, t } from "../texts/translate.js";
import { actions, button, icon, panel, remark } from "../widgets/controls.js";
import { afterwards, entrance } from "../widgets/entrance.js";
import { showGuide } from "../widgets/guide.js";
import { copyable, share } from "../widgets/share.js";
import { goToRowAskedFor, liveStandings } from "../widgets/standings.js";

/** @type {import("../core/router.js").View} */
export async function challengeView(visit) {
  const { id, signal } = visit;
  const key = { challenge_id: id };
  const url = challengeUrl(id);
  const gauntlet = html("div", { class: "hero-words" });

  /** @param {Api.Challenge} challenge */
  function draw(challenge) {
    const outcome = outcomeOf(challenge.my_game);
    fill(
      gauntlet,
      html("p", { class: "eyebrow" }, describeMode({ ...challenge, mode: "challenge" })),
      html("h1", {}, challengeTitle(challenge)),
      html("p", { class: "lead" }, t("challenge.text")),
      actions(
        entrance(challenge, key, t("challenge.play"), signal),
        afterwards(challenge, key, signal),
        button(t("guide"), showGuide, { class: "button quiet" }),
      ),
      remark(describeDeadline(challenge)),
      outcome &&
        outcome !== "counted" &&
        remark(t(`outcome.${outcome}.text`, { time: formatTime(challenge.final_at) })),
      offerToSignIn(signal),
    );
  }
  const ask = async () => (await Promise.all([loadChallenge(), myBlocks.known()]))[0];
  const loadChallenge = () => call("get", "/v1/challenges/{id}", { path: { id }, signal });
  const { first } = await live(visit, { ask, draw });
  // Only those who played a challenge may watch each other's games.
  const standings = await liveStandings(challengeBoard(id), visit, {
    replays: first.my_game !== null,
  });

  const invite = () => share(`${t("challenge.invitation", { site: SITE_NAME })}\n${url}`);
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
  return { title: t("mode.challenge"), element, onArrival: goToRowAskedFor };
}
