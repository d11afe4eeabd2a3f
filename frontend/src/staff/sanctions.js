// What a moderator can do. Each asks first, and tells whether it was done.

import { html } from "../game/core/dom.js";
import { remark } from "../game/widgets/controls.js";
import { decide } from "./forms.js";
import { checkbox, labelled } from "./parts.js";
import { admin } from "./session.js";

/** @typedef {{id: string, name: string}} Named */
/** @typedef {{reason?: string, report?: string}} Answering A suggested reason, and the report. */

/**
 * @param {Named} player
 * @param {AbortSignal} signal
 * @param {Answering} [answering]
 */
export function ban({ id, name }, signal, { reason, report } = {}) {
  const effect =
    "They leave every leaderboard and cannot play. Their games are kept, so this can be undone.";
  return decide(
    { title: `Ban ${name}?`, effect, yes: "Ban", danger: true, reason },
    (reason, until) =>
      admin("put", "/v1/admin/players/{id}/ban", {
        path: { id },
        query: { report },
        body: { reason },
        until,
      }),
    signal,
  );
}

/**
 * @param {Named} player
 * @param {AbortSignal} signal
 */
export function unban({ id, name }, signal) {
  const effect = "They can play again, and their results return to the leaderboards.";
  return decide(
    { title: `Lift the ban on ${name}?`, effect, yes: "Lift the ban" },
    (reason, until) =>
      admin("delete", "/v1/admin/players/{id}/ban", { path: { id }, query: { reason }, until }),
    signal,
  );
}

/**
 * @param {Named} player
 * @param {AbortSignal} signal
 * @param {Answering} [answering]
 */
export function rename({ id, name }, signal, { reason, report } = {}) {
  const field = newNameField("Grower");
  const lock = checkbox("Lock it, so that they cannot change it back", { checked: true });
  const effect = "The new name shows everywhere at once. The old one is kept in the log.";
  const fields = [
    labelled("New name", field),
    remark("Leave it empty to take the suggestion."),
    lock.element,
  ];
  return decide(
    { title: `Rename ${name}?`, effect, yes: "Rename", reason, fields },
    (reason, until) => {
      const body = {
        name: field.value.trim() || field.placeholder,
        name_locked: lock.input.checked,
        reason,
      };
      return admin("patch", "/v1/admin/players/{id}", {
        path: { id },
        query: { report },
        body,
        until,
      });
    },
    signal,
  );
}

/**
 * @param {Named} player
 * @param {boolean} locked
 * @param {AbortSignal} signal
 */
export function setNameLock({ id, name }, locked, signal) {
  const yes = locked ? "Lock" : "Unlock";
  const effect = locked ? "They can no longer change it." : "They can change it again.";
  return decide(
    { title: `${yes} the name ${name}?`, effect, yes },
    (reason, until) => {
      const body = { name_locked: locked, reason };
      return admin("patch", "/v1/admin/players/{id}", { path: { id }, body, until });
    },
    signal,
  );
}

/**
 * @param {string} id The game's.
 * @param {string} description Whose result it is, and of when.
 * @param {AbortSignal} signal
 */
export function voidResult(id, description, signal) {
  const effect = `${description}. It leaves every leaderboard, and the deal cannot be played for a rank again. This can be undone on the player’s page.`;
  return decide(
    { title: "Void this result?", effect, yes: "Void", danger: true },
    (reason, until) =>
      admin("put", "/v1/admin/games/{id}/void", { path: { id }, body: { reason }, until }),
    signal,
  );
}

/**
 * @param {string} id The game's.
 * @param {string} description Whose result it is, and of when.
 * @param {AbortSignal} signal
 */
export function restoreResult(id, description, signal) {
  const effect = `${description}. It counts again, as it did before it was voided.`;
  return decide(
    { title: "Restore this result?", effect, yes: "Restore" },
    (reason, until) =>
      admin("delete", "/v1/admin/games/{id}/void", { path: { id }, query: { reason }, until }),
    signal,
  );
}

/**
 * @param {Named} league
 * @param {AbortSignal} signal
 * @param {Answering} [answering]
 */
export function renameLeague({ id, name }, signal, { reason, report } = {}) {
  const field = newNameField("League");
  const effect = "Its owner can rename it again, within the word list.";
  const fields = [labelled("New name", field), remark("Leave it empty to take the suggestion.")];
  return decide(
    { title: `Rename the league ${name}?`, effect, yes: "Rename", reason, fields },
    (reason, until) => {
      const body = { name: field.value.trim() || field.placeholder, reason };
      return admin("patch", "/v1/admin/leagues/{id}", {
        path: { id },
        query: { report },
        body,
        until,
      });
    },
    signal,
  );
}

/**
 * @param {Named} league
 * @param {AbortSignal} signal
 * @param {Answering} [answering]
 */
export function endLeague({ id, name }, signal, { reason, report } = {}) {
  const effect = "Its members keep their own results. This cannot be undone.";
  return decide(
    { title: `End the league ${name}?`, effect, yes: "End the league", danger: true, reason },
    (reason, until) =>
      admin("delete", "/v1/admin/leagues/{id}", { path: { id }, query: { reason, report }, until }),
    signal,
  );
}

/**
 * Closes a report with those that say the same.
 * @param {Staff.Report} report
 * @param {string} reason It may be empty.
 * @param {AbortSignal} until
 */
export function dismiss({ id }, reason, until) {
  const input = { path: { id }, body: { reason, with_duplicates: true }, repeatable: true, until };
  return admin("post", "/v1/admin/reports/{id}/close", input);
}

/**
 * @param {Staff.Report} report
 * @param {AbortSignal} signal
 */
export function askToDismiss(report, signal) {
  const effect = "It is closed with the reports that say the same, and nothing else is done.";
  return decide(
    { title: "Dismiss this report?", effect, yes: "Dismiss", reasonIsOptional: true },
    (reason, until) => dismiss(report, reason, until),
    signal,
  );
}

/**
 * Left empty, it stands for a harmless name, so that nobody has to think of one.
 * @param {string} word
 */
function newNameField(word) {
  const placeholder = `${word} ${100_000 + Math.floor(Math.random() * 900_000)}`;
  return html("input", { placeholder, autocomplete: "off" });
}
