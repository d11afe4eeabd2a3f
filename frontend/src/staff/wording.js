// The API's values in words. The staff page is in English only.

import { ApiError } from "../game/api/client.js";
import { asName } from "../game/core/dom.js";
import { describeError } from "../game/texts/describe.js";
import { formatDate } from "../game/texts/translate.js";

/** @type {Record<string, string>} */
const REASONS = {
  name: "Bad name",
  cheating: "Cheating",
  other: "Something else",
  foresight: "Foresight flag",
};

/** @param {string | null} name */
const quoted = (name) => `“${asName(name ?? "")}”`;

/** @param {Staff.Action} action */
const change = ({ detail, new_name }) =>
  [detail && ` from ${quoted(detail)}`, new_name && ` to ${quoted(new_name)}`]
    .filter(Boolean)
    .join("");

/** @param {Staff.Action} action */
function gameOf({ contest }) {
  if (!contest) return "";
  const [date = "", variant] = contest.split(":");
  return `: ${contestText({ date: variant ? date : null, variant: variant ?? "" })}`;
}

/** @type {Record<string, (action: Staff.Action) => string>} */
const ACTIONS = {
  ban: () => "Banned",
  unban: () => "Lifted the ban",
  rename: (action) => `Renamed${change(action)}`,
  lock_name: () => "Locked the name",
  unlock_name: () => "Unlocked the name",
  void: (action) => `Voided a result${gameOf(action)}`,
  unvoid: (action) => `Restored a result${gameOf(action)}`,
  close_report({ detail, league_name }) {
    const subject = league_name ? ` about the league ${quoted(league_name)}` : "";
    return `Closed a report${subject}${detail ? `: ${reasonText(detail)}` : ""}`;
  },
  rename_league: (action) => `Renamed a league${change(action)}`,
  end_league: ({ detail }) => `Ended the league ${quoted(detail)}`,
  replace_words: ({ detail }) => `Saved the word list: ${detail}`,
  replace_recovery_code: () => "Made a new recovery code",
  revoke_tokens: () => "Signed all devices out",
  export: () => "Downloaded the data",
  erase: () => "Erased the account",
  repair_days: ({ detail }) => `Repaired the days: ${detail}`,
  add_staff: ({ detail }) => `Added ${detail} to the staff`,
  remove_staff: ({ detail }) => `Removed ${detail} from the staff`,
};

/** @param {string} reason A report's. */
export function reasonText(reason) {
  return REASONS[reason] ?? reason;
}

/** @param {Staff.Action} line */
export function actionText(line) {
  const { action, detail } = line;
  return ACTIONS[action]?.(line) ?? [action, detail].filter(Boolean).join(": ");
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

/** @param {Api.Game} game Of a final contest. */
export function outcomeText({ voided, ranked, turn, score }) {
  const end = turn === null ? `finished on ${score}` : `left at turn ${turn}`;
  if (voided) return `${end}, and voided.`;
  return turn === null && !ranked ? `${end}, but after the deadline.` : `${end}.`;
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
