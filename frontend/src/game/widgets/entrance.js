import { ensureAccount } from "../account/returning.js";
import { refusedWith } from "../api/client.js";
import { startGame } from "../api/games.js";
import { go, linkTo } from "../core/address.js";
import { willLast } from "../core/storage.js";
import { describeError } from "../texts/describe.js";
import { t } from "../texts/translate.js";
import { button, linkButton } from "./controls.js";
import { ask } from "./dialog.js";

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
  return button(label, () => startRanked(key, signal), { class: style });
}

/**
 * @param {ContestKey} key
 * @param {AbortSignal} signal
 */
async function startRanked(key, signal) {
  const warning = { title: t("forgetful"), body: t("forgetful.text"), yes: t("forgetful.yes") };
  if (!willLast("account") && !(await ask(warning, signal))) return;
  try {
    await ensureAccount(signal);
    await startGame({ mode: "challenge_id" in key ? "challenge" : "daily", ...key }, signal);
  } catch (error) {
    if (!refusedWith(error, "sign_up_closed", "already_played")) throw error;
    // Pressing again will not help, so the reason stays up until it has been read.
    const refusal = { title: t("enter.refused"), body: describeError(error) };
    if (await ask({ ...refusal, yes: t("enter.account") }, signal)) go(linkTo("account"));
  }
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
