import { startGame } from "../api/games.js";
import { linkTo } from "../core/address.js";
import { t } from "../texts/translate.js";
import { button, linkButton } from "./controls.js";

/** @import { ContestKey } from "../api/contests.js" */

/**
 * The way into a contest: to the player's game if there is one, else to a new ranked game.
 * @param {Api.Day | Api.Challenge} contest
 * @param {ContestKey} key
 * @param {string} label For starting.
 * @param {AbortSignal} signal
 * @param {string} [style]
 */
export function entrance(contest, key, label, signal, style = "button primary") {
  const mine = contest.my_game;
  if (mine) {
    const text = t(mine.status === "finished" ? "enter.result" : "enter.continue");
    return linkButton(text, linkTo(`game/${mine.id}`), { class: style });
  }
  if (Date.parse(contest.server_time) >= Date.parse(contest.closes_at)) return null;
  const mode = "challenge_id" in key ? "challenge" : "daily";
  return button(label, () => startGame({ mode, ...key }, signal), { class: style });
}

/**
 * What a contest offers once its deal is public.
 * @param {Api.Day | Api.Challenge} contest
 * @param {ContestKey} key
 * @param {AbortSignal} signal
 */
export function afterwards(contest, key, signal) {
  if (!contest.final) return [];
  const style = contest.my_game ? "button" : "button primary";
  const practise = () => startGame({ mode: "practice", ...key }, signal);
  return [
    button(t("enter.practice"), practise, { class: style }),
    linkButton(t("par.line"), linkTo("par", key)),
  ];
}
