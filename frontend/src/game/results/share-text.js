import { challengeUrl, HOME } from "../core/address.js";
import { SITE_NAME } from "../core/site.js";
import { describeMode } from "../texts/describe.js";
import { t, titleText } from "../texts/translate.js";

/**
 * A turn's gain as a picture. It names no fruit, card or place, so it spoils nothing.
 * @param {number} gain
 */
function harvest(gain) {
  if (gain <= 0) return "🍂";
  if (gain < 5) return "🌱";
  return gain < 10 ? "🌳" : "🧺";
}

/**
 * A finished game's verdict: its title, or whether it was won.
 * @param {Api.Game} game
 */
export function verdict({ title, won }) {
  if (won !== null) return t(won ? "result.won" : "result.lost");
  return title ? titleText(title) : t("result.finished");
}

/**
 * A result as a few lines to send to friends.
 * @param {Api.Game} game
 * @param {Api.Day | Api.Challenge | null} contest
 */
export function shareText(game, contest) {
  const number = contest && "number" in contest ? ` #${contest.number}` : "";
  const ordinary = game.mode === "daily" && game.variant === "classic";
  const gains = game.moves.map(({ score }, index) => score - (game.moves[index - 1]?.score ?? 0));
  const facts = [
    `${game.score} ${t("points", { count: game.score })}`,
    contest && "standard" in contest && `${t("standard")} ${contest.standard}`,
    verdict(game),
    game.voided ? t("outcome.voided") : game.ranked_until && !game.ranked && t("outcome.late"),
  ];
  return [
    `${SITE_NAME}${number}${ordinary ? "" : ` · ${describeMode(game)}`}`,
    facts.filter(Boolean).join(" · "),
    gains.map(harvest).join(""),
    game.challenge_id ? challengeUrl(game.challenge_id) : HOME.href,
  ].join("\n");
}
