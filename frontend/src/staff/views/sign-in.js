import { refusedWith } from "../../game/api/client.js";
import { html } from "../../game/core/dom.js";
import { fieldForm, remark } from "../../game/widgets/controls.js";
import { screen } from "../parts.js";
import { signIn } from "../session.js";
import { explain } from "../wording.js";

/** @type {import("../../game/core/router.js").View} */
export async function signInView({ signal, reload }) {
  /** @param {unknown} error */
  const describe = (error) =>
    refusedWith(error, "unauthorized")
      ? "That is not a staff key of this site. Check it, or ask for a new one."
      : explain(error);
  const input = { type: "password", spellcheck: "false" };
  const form = fieldForm(
    { name: "key", label: "Staff key", submit: "Sign in", input, describe },
    async (typed) => {
      // A key that was pasted from a chat may bring quotes or invisible characters along.
      await signIn(typed.replace(/[^\w-]/g, ""), signal);
      await reload();
    },
  );
  const help = remark(
    "The key is kept only until you close this tab. Whoever runs the server makes one with ",
    html("code", {}, "citrusy staff add"),
    ".",
  );
  const shown = screen("Sign in", html("div", { class: "panel" }, form, help));
  shown.element.classList.add("narrow");
  return { ...shown, focus: form.querySelector("input") ?? undefined };
}
