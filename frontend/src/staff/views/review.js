// The top of a day's leaderboard, with what might make a result worth a second look.

import { variantOf } from "../../game/api/contests.js";
import { go, linkTo } from "../../game/core/address.js";
import { addDays } from "../../game/core/dates.js";
import { html } from "../../game/core/dom.js";
import { button, remark, stepper, variantTabs } from "../../game/widgets/controls.js";
import { notify } from "../../game/widgets/notices.js";
import { form } from "../forms.js";
import { labelled, playerLink, screen, table, tag } from "../parts.js";
import { voidResult } from "../sanctions.js";
import { admin } from "../session.js";
import { contestText, counted, dayText, durationText, evidenceText } from "../wording.js";

const ENTRIES = 50;

/** @type {import("../../game/core/router.js").View} */
export async function reviewView({ options, signal, reload }) {
  const variant = variantOf(options.get("variant"));
  /**
   * @param {string} date
   * @param {number} limit
   */
  const load = (date, limit) =>
    admin("get", "/v1/admin/daily/{date}/review", {
      path: { date },
      query: { variant, limit },
      signal,
    });
  const asked = options.get("date");
  const [day, today] = await Promise.all([
    load(asked ?? "today", ENTRIES),
    asked ? load("today", 1) : null,
  ]);
  const latest = (today ?? day).date;

  /** @param {string} date */
  const linkOf = (date) => linkTo("review", { date, variant });
  const later = day.date < latest ? linkOf(addDays(day.date, 1)) : null;
  const field = html("input", { type: "date", value: day.date, max: latest, required: true });
  const picker = form(
    labelled("Day", field),
    html("button", { class: "button" }, "Show"),
    async () => go(linkOf(field.value)),
  );

  /** @param {Staff.ReviewEntry} entry */
  async function voidEntry({ game_id, player }) {
    if (!(await voidResult(game_id, `${player.name}, ${contestText(day)}`, signal))) return;
    notify("The result is voided.");
    await reload();
  }
  const entries = table(
    day.entries,
    {
      Player: ({ rank, player }) => [`${rank}. `, playerLink(player)],
      Score: ({ score }) => score,
      "Against par": ({ below_par }) => below_par !== null && againstPar(below_par),
      Took: ({ seconds }) => durationText(seconds),
      Foresight: ({ foresight }) => foresightOf(foresight),
      Action: (entry) => button("Void", () => voidEntry(entry)),
    },
    "Nobody has a result on this day.",
  );
  const state = day.final ? "This day is final." : "This day is still being played.";
  const par = day.par === null ? "Its par is not known yet." : `Its par is ${day.par}.`;
  return screen(
    "Day’s review",
    html(
      "div",
      { class: "filters" },
      variantTabs(variant, (variant) => linkTo("review", { date: day.date, variant })),
      picker,
    ),
    html(
      "div",
      { class: "panel" },
      stepper(dayText(day.date), linkOf(addDays(day.date, -1)), later),
      remark(`${state} ${par} Par is what the solver scores when it knows the whole pile.`),
      entries,
    ),
  );
}

/** @param {number} below */
function againstPar(below) {
  if (below === 0) return "Level";
  return below > 0 ? `${below} below` : `${-below} above`;
}

/** @param {Staff.ReviewEntry["foresight"]} foresight */
function foresightOf({ evidence, games, flagged }) {
  if (games === 0) return "Not weighed";
  return [
    `${evidenceText(evidence)} in ${counted(games, "game")}`,
    flagged && tag("Flagged", true),
  ];
}
