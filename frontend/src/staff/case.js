// One card of the queue: what was reported, and what can be done about it.

import { refusedWith } from "../game/api/client.js";
import { fill, html } from "../game/core/dom.js";
import { formatTime } from "../game/texts/translate.js";
import { actions, button, remark } from "../game/widgets/controls.js";
import { drawEvidence } from "./evidence.js";
import { LONGEST_REASON } from "./forms.js";
import { labelled, playerLink, stateTags, tag } from "./parts.js";
import { ban, dismiss, endLeague, rename, renameLeague } from "./sanctions.js";
import { admin } from "./session.js";
import { counted, explain, reasonText } from "./wording.js";

const MOST_REPORTERS_NAMED = 3;

/** @typedef {[Staff.Report, ...Staff.Report[]]} Case */
/** @typedef {Awaited<ReturnType<typeof createCard>>} Card */
/**
 * @typedef {object} Remedy
 * @property {string} label
 * @property {string} outcome
 * @property {() => Promise<boolean>} apply
 * @property {(other: Staff.Report) => boolean} covers The reports that the server closes with it.
 * @property {boolean} [risky]
 */

/** @param {Staff.Report} report */
export const subjectOf = ({ player, league }) => player?.id ?? league?.id;

/**
 * A handled card stays where it is, so that a double click cannot hit the next one.
 * @param {Case} reports
 * @param {(covers: Remedy["covers"], outcome: string) => void} onHandled
 * @param {AbortSignal} signal
 */
export async function createCard(reports, onHandled, signal) {
  const [first] = reports;
  const { player, league, reason, name } = first;
  const why = html("input", { maxlength: LONGEST_REASON, autocomplete: "off" });

  /** @param {Remedy} remedy */
  async function apply({ apply, covers, outcome }) {
    try {
      if (await apply()) onHandled(covers, `${outcome}.`);
    } catch (error) {
      if (!refusedWith(error, "already_handled", "not_found")) throw error;
      onHandled((other) => other === first, explain(error));
    }
  }
  const buttons = remediesFor(first, () => why.value.trim(), signal).map((remedy) =>
    button(remedy.label, () => apply(remedy), { class: remedy.risky ? "button risky" : "button" }),
  );
  const choices = html(
    "div",
    { class: "stack choices-of-a-case" },
    labelled("Reason for a dismissal, if you have one", why),
    actions(buttons),
  );
  const file =
    player && (reason === "foresight" || reason === "cheating") && (await fileOf(player));
  const header = html(
    "header",
    {},
    html("h2", {}, player ? playerLink(player) : html("bdi", {}, league?.name)),
    league && tag("League"),
    tag(reasonText(reason), reason === "foresight"),
    file && stateTags(file),
  );
  const renamed = name !== null && name !== (player ?? league)?.name;
  const reporters = remark();
  const element = html(
    "article",
    { class: "panel case" },
    header,
    renamed && html("p", {}, "Reported under the name ", html("b", {}, html("bdi", {}, name)), "."),
    reporters,
    file && drawEvidence(file),
    choices,
  );

  /** @param {{id: string}} player */
  function fileOf({ id }) {
    return admin("get", "/v1/admin/players/{id}", { path: { id }, signal }).catch((error) => {
      if (refusedWith(error, "not_found")) return null;
      throw error;
    });
  }

  /** @param {string} outcome */
  function markHandled(outcome) {
    if (openReports() === 0) return;
    const hadFocus = choices.contains(document.activeElement);
    const note = html("p", { class: "outcome", tabindex: -1 }, outcome);
    choices.style.minHeight = `${choices.offsetHeight}px`;
    fill(choices, note);
    element.classList.add("closed");
    if (hadFocus) note.focus({ preventScroll: true });
  }
  const openReports = () => (element.classList.contains("closed") ? 0 : reports.length);
  const showReporters = () => fill(reporters, ...origin(reports));
  return { first, element, markHandled, openReports, showReporters };
}

/** @param {Case} reports */
function origin(reports) {
  const since = formatTime(reports[0].created_at);
  if (reports[0].reason === "foresight") return [`Raised by the server on ${since}.`];
  const named = reports
    .slice(0, MOST_REPORTERS_NAMED)
    .map(({ reporter }, index) => [
      index > 0 && ", ",
      reporter ? playerLink(reporter) : "an erased player",
    ]);
  const others = reports.length - named.length;
  const when = reports.length > 1 ? `, first on ${since}.` : ` on ${since}.`;
  return ["Reported by ", named, others > 0 && ` and ${counted(others, "other")}`, when];
}

/**
 * @param {Staff.Report} report
 * @param {() => string} whyDismissed
 * @param {AbortSignal} signal
 * @returns {Remedy[]}
 */
function remediesFor(report, whyDismissed, signal) {
  const { player, league, reason } = report;
  const why = reason === "foresight" ? reasonText(reason) : `Reported: ${reasonText(reason)}`;
  const answering = { reason: why, report: report.id };
  /** @param {Staff.Report} other */
  const sameSubject = (other) => subjectOf(other) === subjectOf(report);
  /** @param {Staff.Report} other */
  const sameReason = (other) => sameSubject(other) && other.reason === reason;
  const renaming = { label: "Rename", outcome: "Renamed", covers: sameReason };
  const ending = { covers: sameSubject, risky: true };
  /** @type {(Remedy | null | false)[]} */
  const remedies = [
    player && reason === "name" && { ...renaming, apply: () => rename(player, signal, answering) },
    player && {
      ...ending,
      label: "Ban",
      outcome: "Banned",
      apply: () => ban(player, signal, answering),
    },
    league && { ...renaming, apply: () => renameLeague(league, signal, answering) },
    league && {
      ...ending,
      label: "End the league",
      outcome: "League ended",
      apply: () => endLeague(league, signal, answering),
    },
    {
      label: "Dismiss",
      outcome: "Dismissed",
      covers: (other) => other === report,
      apply: () => dismiss(report, whyDismissed(), signal).then(() => true),
    },
  ];
  return remedies.filter((remedy) => remedy !== null && remedy !== false);
}
