// The API's values in words. The staff page is in English only.

import { ApiError } from "../game/api/client.js";
import { describeError } from "../game/texts/describe.js";
import { formatDate } from "../game/texts/translate.js";

/** @type {Record<string, string>} */
const REASONS = {
  name: "Bad name",
  cheating: "Cheating",
  other: "Something else",
  foresight: "Foresight flag",
};

/** @type {Record<string, (detail: string | null) => string>} */
const ACTIONS = {
  ban: () => "Banned",
  unban: () => "Lifted the ban",
  rename: (before) => (before ? `Renamed from “${before}”` : "Renamed"),
  lock_name: () => "Locked the name",
  unlock_name: () => "Unlocked the name",
  void: () => "Voided a result",
  unvoid: () => "Restored a result",
  close_report: (reason) => (reason ? `Closed a report: ${reasonText(reason)}` : "Closed a report"),
  rename_league: (before) => `Renamed the league “${before}”`,
  end_league: (name) => `Ended the league “${name}”`,
  replace_words: (count) => `Saved the word list: ${count}`,
  replace_recovery_code: () => "Made a new recovery code",
  revoke_tokens: () => "Signed all devices out",
  export: () => "Downloaded the data",
  erase: () => "Erased the account",
  repair_days: (count) => `Repaired the days: ${count}`,
  add_staff: (who) => `Added ${who} to the staff`,
  remove_staff: (who) => `Removed ${who} from the staff`,
};

/** @param {string} reason A report's. */
export function reasonText(reason) {
  return REASONS[reason] ?? reason;
}

/** @param {Staff.Action} action */
export function actionText({ action, detail }) {
  return ACTIONS[action]?.(detail) ?? [action, detail].filter(Boolean).join(": ");
}

/**
 * Staff get the server's own words, which are more exact than those for players.
 * @param {unknown} error
 */
export function explain(error) {
  if (!(error instanceof ApiError) || error.code === "offline") return describeError(error);
  return error.message.replace(/^words\.(\d+)/, (_, index) => `Line ${Number(index) + 1}`);
}

/** @param {string} date */
export function dayText(date) {
  return formatDate(date, { day: "numeric", month: "short", year: "numeric" });
}

/** @param {{date: string | null, variant: string}} game */
export function contestText({ date, variant }) {
  return `${date ? dayText(date) : "A challenge"}${variant === "recipes" ? ", recipes" : ""}`;
}

/** @param {number} seconds */
export function durationText(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes === 0) return `${seconds} s`;
  if (minutes < 60) return `${minutes} min ${seconds % 60} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/**
 * Evidence runs from thousandths to trillions.
 * @param {number} evidence
 */
export function evidenceText(evidence) {
  const long = evidence >= 1e6;
  return evidence.toLocaleString("en", {
    maximumSignificantDigits: 3,
    notation: long ? "compact" : "standard",
    compactDisplay: "long",
  });
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
