import { fill, html } from "../../game/core/dom.js";
import { remark } from "../../game/widgets/controls.js";
import { ask } from "../../game/widgets/dialog.js";
import { form } from "../forms.js";
import { labelled, screen } from "../parts.js";
import { admin } from "../session.js";
import { counted } from "../wording.js";

/** @type {import("../../game/core/router.js").View} */
export async function wordsView({ signal }) {
  const load = async () => (await admin("get", "/v1/admin/words", { signal })).words.join("\n");
  let saved = await load();
  const area = html("textarea", { rows: 14, spellcheck: "false", autocapitalize: "off" }, saved);
  const status = html("p", { class: "outcome", role: "status" });
  area.addEventListener("input", () => fill(status, "Not saved yet."));

  async function mayReplace() {
    if ((await load()) === saved) return true;
    const body = "It has changed since you opened it. Saving yours would undo those changes.";
    return ask({ title: "Somebody else saved the list", body, yes: "Save mine" }, signal);
  }
  async function save() {
    if (!(await mayReplace())) return;
    const body = { words: area.value.split("\n") };
    const { words } = await admin("put", "/v1/admin/words", { body, signal });
    saved = words.join("\n");
    area.value = saved;
    fill(status, `Saved ${counted(words.length, "word")}.`);
  }

  const help = remark(
    "New names of players and leagues may not hold these words. Only whole words match, in any " +
      "case and with look-alike letters: “rat” stops “Big RAT”, but not “Pirate”. Names that are " +
      "already in use stay as they are.",
  );
  const editor = form(
    labelled("One word or phrase on each line, up to 10,000", area),
    [html("button", { class: "button primary" }, "Save the list"), status],
    save,
  );
  return screen("Word list", html("div", { class: "panel" }, help, editor));
}
