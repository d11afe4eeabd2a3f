// The word list, and the names in use that it would refuse.

import { fill, html } from "../../game/core/dom.js";
import { actions, button, panel, remark } from "../../game/widgets/controls.js";
import { ask } from "../../game/widgets/dialog.js";
import { report } from "../../game/widgets/notices.js";
import { form } from "../forms.js";
import { labelled, playerLink, screen, table, tag } from "../parts.js";
import { renameLeague } from "../sanctions.js";
import { admin } from "../session.js";
import { counted } from "../wording.js";

const MATCHES_AT_ONCE = 50;

/** @type {import("../../game/core/router.js").View} */
export async function wordsView({ signal }) {
  const load = async () => (await admin("get", "/v1/admin/words", { signal })).words.join("\n");
  let saved = await load();
  const area = html("textarea", { rows: 14, spellcheck: "false", autocapitalize: "off" }, saved);
  const status = html("p", { class: "outcome", role: "status" });
  const matches = html("div");
  area.addEventListener("input", () => fill(status, "Not saved yet."));

  async function mayReplace() {
    if ((await load()) !== saved) {
      const body = "It has changed since you opened it. Saving yours would undo those changes.";
      return ask({ title: "Somebody else saved the list", body, yes: "Save mine" }, signal);
    }
    if (!saved || /[^\s,;"]/.test(area.value)) return true;
    const body = "Every word is deleted, and names may then hold any.";
    return ask({ title: "Empty the list?", body, yes: "Empty it", danger: true }, signal);
  }
  async function save() {
    if (!(await mayReplace())) return;
    const body = { words: area.value.split("\n") };
    const { words } = await admin("put", "/v1/admin/words", { body, signal });
    saved = words.join("\n");
    area.value = saved;
    fill(status, `Saved ${counted(words.length, "word")}.`);
    fill(matches, words.length > 0 && matchesPanel(signal));
  }

  const help = remark(
    "New names of players and leagues may not hold these words, in any case or with look-alike " +
      "letters. “rat” stops “Big RAT”, “BigRat” and “rat99”, but not “Pirate”. Names that are " +
      "already in use stay as they are, and are listed here after you save.",
  );
  const editor = form(
    labelled("One word or phrase on each line, up to 10,000", area),
    [html("button", { class: "button primary" }, "Save the list"), status],
    save,
  );
  return {
    ...screen("Word list", html("div", { class: "panel" }, help, editor), matches),
    unsaved: () => (area.value === saved ? null : "The word list is not saved. Leave it anyway?"),
  };
}

/** @param {AbortSignal} signal */
function matchesPanel(signal) {
  /** @type {Staff.WordMatch[]} */
  const found = [];
  /** @type {string | null | undefined} */
  let cursor;
  const [list, foot] = [html("div"), html("div")];

  /** @param {{id: string, name: string}} league */
  function leagueEntry(league) {
    async function rename() {
      if (await renameLeague(league, signal)) renamer.replaceWith("Renamed.");
    }
    const renamer = button("Rename", rename, { class: "button quiet" });
    return [html("bdi", {}, league.name), tag("League"), " ", renamer];
  }

  async function search() {
    const wanted = found.length + MATCHES_AT_ONCE;
    fill(foot, html("p", { class: "thinking" }, "Reading the names…"));
    while (cursor !== null && found.length < wanted) {
      const query = { limit: MATCHES_AT_ONCE, cursor };
      const page = await admin("get", "/v1/admin/words/matches", { query, signal, quiet: true });
      found.push(...page.matches);
      cursor = page.next;
      if (!element.isConnected) return; // the list has been saved again
    }
    /** @param {Staff.WordMatch} match */
    const Name = ({ player, league }) =>
      player ? playerLink(player) : league && leagueEntry(league);
    fill(list, table(found, { Name }, "No name in use breaks the list."));
    fill(foot, cursor && actions(button("Find more", search)));
  }

  const element = panel("Names in use that break the list", list, foot);
  search().catch(report);
  return element;
}
