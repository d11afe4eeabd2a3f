import { myId } from "../api/account.js";
import { t } from "../texts/translate.js";
import { isBlocked } from "./blocks.js";

/** @param {Api.Challenge} challenge */
export function challengeTitle({ created_by: creator }) {
  if (!creator || isBlocked(creator)) return t("mode.challenge");
  return creator.id === myId() ? t("challenge.mine") : t("challenge.from", { name: creator.name });
}
