// The queue. Reports that say the same of the same player or league are handled as one case.

import { fill, html } from "../../game/core/dom.js";
import { actions, button, remark } from "../../game/widgets/controls.js";
import { createCard, subjectOf } from "../case.js";
import { screen } from "../parts.js";
import { admin } from "../session.js";
import { counted } from "../wording.js";

/** @import { Card, Case } from "../case.js" */

const PAGE_SIZE = 100;
const MOST_PAGES_AT_ONCE = 10;
const CARDS_AT_ONCE = 25;

/** @type {import("../../game/core/router.js").View} */
export async function reportsView({ signal, reload }) {
  /** @type {Map<string, Case>} */
  const cases = new Map();
  /** @type {Card[]} */
  const cards = [];
  /** @type {string | null | undefined} Null after the last page. */
  let cursor;
  const [summary, list, more] = [remark(), html("div", { class: "stack" }), actions()];

  async function readReports() {
    const wanted = cards.length + CARDS_AT_ONCE;
    for (let read = 0; read < MOST_PAGES_AT_ONCE && cursor !== null; read++) {
      const query = { limit: PAGE_SIZE, cursor };
      const page = await admin("get", "/v1/admin/reports", { query, signal });
      cursor = page.next;
      for (const report of page.reports) {
        const key = [subjectOf(report), report.reason, report.reason === "name" && report.name];
        const known = cases.get(JSON.stringify(key));
        if (known) known.push(report);
        else cases.set(JSON.stringify(key), [report]);
      }
      if (cases.size > wanted) break;
    }
    return [...cases.values()].slice(cards.length, wanted);
  }

  /** Each card is whole before it is shown, so that nothing moves under the pointer later. */
  async function showMore() {
    const made = (await readReports()).map((reports) => createCard(reports, onHandled, signal));
    cards.push(...(await Promise.all(made)));
    for (const card of cards) card.showReporters();
    list.append(...cards.slice(list.children.length).map(({ element }) => element));
    showCount();
  }

  /**
   * @param {(report: Staff.Report) => boolean} covers
   * @param {string} outcome
   */
  function onHandled(covers, outcome) {
    for (const card of cards) if (covers(card.first)) card.markHandled(outcome);
    showCount();
  }

  function showCount() {
    const open = cards.reduce((sum, card) => sum + card.openReports(), 0);
    const waiting = cursor !== null || cases.size > cards.length;
    const count = open ? `${counted(open, "open report")}, oldest first.` : "No report is open.";
    fill(summary, waiting ? `${counted(open, "open report")} here, and more are waiting.` : count);
    const label = waiting ? "Load the next reports" : "Look for new reports";
    fill(more, button(label, waiting ? showMore : reload, { "data-key": "more" }));
  }

  await showMore();
  return screen("Reports", summary, list, more);
}
