// The queue. Reports that say the same of the same player or league are handled as one case.

import { refusedWith } from "../../game/api/client.js";
import { fill, html } from "../../game/core/dom.js";
import { formatTime } from "../../game/texts/translate.js";
import { actions, button, remark } from "../../game/widgets/controls.js";
import { drawEvidence } from "../evidence.js";
import { playerLink, screen, stateTags, tag } from "../parts.js";
import { ban, closeReport, endLeague, rename, renameLeague } from "../sanctions.js";
import { admin } from "../session.js";
import { counted, explain, reasonText } from "../wording.js";

const PAGE_SIZE = 100;
const MOST_REPORTERS_NAMED = 3;

/** @typedef {[Staff.Report, ...Staff.Report[]]} Case */
/**
 * @typedef {object} Remedy
 * @property {string} label
 * @property {string} outcome Shown afterwards, and logged as the reason for closing.
 * @property {() => Promise<boolean>} apply
 * @property {boolean} [settlesAll] Whether it answers the subject's other cases too.
 */

/** @param {Staff.Report} report */
const subjectOf = ({ player, league }) => player?.id ?? league?.id;

/** @type {import("../../game/core/router.js").View} */
export async function reportsView({ signal, reload }) {
  const query = { limit: PAGE_SIZE };
  const { reports, next } = await admin("get", "/v1/admin/reports", { query, signal });
  const cards = casesOf(reports).map((reports) => createCard(reports, settle, signal));

  /**
   * @param {Staff.Report} report
   * @param {Remedy} remedy
   */
  async function settle(report, { outcome, settlesAll }) {
    const related = cards.filter(({ first }) => subjectOf(first) === subjectOf(report));
    for (const card of related) {
      if (settlesAll || card.first === report) await card.close(outcome);
    }
    showCount();
  }

  const summary = remark();
  function showCount() {
    const open = cards.reduce((sum, card) => sum + card.openReports(), 0);
    const count = open ? `${counted(open, "open report")}, oldest first.` : "No report is open.";
    fill(
      summary,
      next ? `These are the oldest ${PAGE_SIZE} reports, and more are waiting.` : count,
    );
  }
  showCount();
  return screen(
    "Reports",
    summary,
    cards.map(({ element }) => element),
    actions(button(next ? "Load the next reports" : "Look for new reports", reload)),
  );
}

/** @param {readonly Staff.Report[]} reports */
function casesOf(reports) {
  /** @type {Map<string, Case>} */
  const cases = new Map();
  for (const report of reports) {
    const key = `${subjectOf(report)} ${report.reason}`;
    const known = cases.get(key);
    if (known) known.push(report);
    else cases.set(key, [report]);
  }
  return [...cases.values()];
}

/**
 * A handled card stays where it is, so that a double click cannot hit the next one.
 * @param {Case} reports
 * @param {(report: Staff.Report, remedy: Remedy) => Promise<void>} settle
 * @param {AbortSignal} signal
 */
function createCard(reports, settle, signal) {
  const [first] = reports;
  const { player, league, reason } = first;
  const buttons = remediesFor(first, signal).map((remedy) =>
    button(remedy.label, async () => (await remedy.apply()) && settle(first, remedy), {
      class: remedy.settlesAll ? "button risky" : "button",
    }),
  );
  const choices = actions(buttons);
  const subject = player ? playerLink(player) : html("bdi", {}, league?.name);
  const header = html(
    "header",
    {},
    html("h2", {}, subject),
    league && tag("League"),
    tag(reasonText(reason), reason === "foresight"),
  );
  const background = html("div");
  const element = html("article", { class: "panel case" }, header, origin(reports));
  element.append(background, choices);

  if (player && (reason === "foresight" || reason === "cheating")) {
    admin("get", "/v1/admin/players/{id}", { path: { id: player.id }, signal }).then(
      (file) => {
        header.append(...stateTags(file).filter((each) => each !== false));
        fill(background, drawEvidence(file));
      },
      (error) => fill(background, remark(explain(error))),
    );
  }

  /** @param {string} outcome */
  async function close(outcome) {
    if (openReports() === 0) return;
    for (const report of reports) {
      await closeReport(report, outcome, signal).catch((error) => {
        // The reports about a league that has ended, or an erased player, are gone already.
        if (!refusedWith(error, "not_found")) throw error;
      });
    }
    const hadFocus = choices.contains(document.activeElement);
    const note = html("p", { class: "outcome", tabindex: -1 }, `${outcome}.`);
    choices.style.minHeight = `${choices.offsetHeight}px`;
    fill(choices, note);
    element.classList.add("closed");
    if (hadFocus) note.focus({ preventScroll: true });
  }
  const openReports = () => (element.classList.contains("closed") ? 0 : reports.length);
  return { first, element, close, openReports };
}

/** @param {Case} reports */
function origin(reports) {
  const since = formatTime(reports[0].created_at);
  if (reports[0].reason === "foresight") return remark(`Raised by the server on ${since}.`);
  const named = reports
    .slice(0, MOST_REPORTERS_NAMED)
    .map(({ reporter }, index) => [
      index > 0 && ", ",
      reporter ? playerLink(reporter) : "an erased player",
    ]);
  const others = reports.length - named.length;
  const when = reports.length > 1 ? `, first on ${since}.` : ` on ${since}.`;
  return remark("Reported by ", named, others > 0 && ` and ${counted(others, "other")}`, when);
}

/**
 * @param {Staff.Report} report
 * @param {AbortSignal} signal
 * @returns {Remedy[]}
 */
function remediesFor({ player, league, reason }, signal) {
  const why = reason === "foresight" ? reasonText(reason) : `Reported: ${reasonText(reason)}`;
  const remedies = [
    player &&
      reason === "name" && {
        label: "Rename",
        outcome: "Renamed",
        apply: () => rename(player, signal, why),
      },
    player && {
      label: "Ban",
      outcome: "Banned",
      apply: () => ban(player, signal, why),
      settlesAll: true,
    },
    league && {
      label: "Rename",
      outcome: "Renamed",
      apply: () => renameLeague(league, signal, why),
    },
    league && {
      label: "End the league",
      outcome: "League ended",
      apply: () => endLeague(league, signal, why),
      settlesAll: true,
    },
    { label: "Dismiss", outcome: "Dismissed", apply: async () => true },
  ];
  return remedies.filter((remedy) => remedy !== null && remedy !== false);
}
