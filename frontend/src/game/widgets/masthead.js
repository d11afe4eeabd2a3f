// The bar on every screen: the way to each part of the site, the guide and the preferences.

import { picture, symbol } from "../board/art.js";
import { linkTo } from "../core/address.js";
import { byId, fill, html } from "../core/dom.js";
import { SITE_NAME } from "../core/site.js";
import { recall, remember } from "../core/storage.js";
import { LANGUAGES, t } from "../texts/translate.js";
import { actions, button, icon, iconButton } from "./controls.js";
import { showDialog } from "./dialog.js";
import { showGuide } from "./guide.js";

/** The screens that belong to each part of the site. The first is where its link leads. */
const SECTIONS = /** @type {const} */ ([
  ["today", [""]],
  ["leaderboard", ["leaderboard", "player"]],
  ["calendar", ["calendar", "par"]],
  ["friends", ["friends", "league", "join", "challenge"]],
  ["account", ["account"]],
]);

/**
 * @param {string} screen The one being shown.
 * @param {object} listeners
 * @param {() => void} listeners.onPreferences Called after one has changed.
 * @param {() => void} listeners.onGuideRead
 */
export function showMasthead(screen, { onPreferences, onGuideRead }) {
  const links = SECTIONS.map(([name, screens]) => {
    const current = screens.some((each) => each === screen) && "page";
    const attributes = { href: linkTo(screens[0]), "aria-current": current, "data-key": name };
    return html("a", attributes, icon(name), html("span", {}, t(`nav.${name}`)));
  });
  const logo = picture("-22 -24 44 44", "logo", symbol("orange"));
  const quiet = { class: "button round quiet" };
  const adjust = async () => (await askPreferences()) && onPreferences();
  fill(
    byId("masthead"),
    html("a", { class: "wordmark", href: linkTo("") }, logo, html("span", {}, SITE_NAME)),
    html("nav", { "aria-label": t("nav") }, links),
    iconButton("help", t("guide"), () => showGuide().then(onGuideRead), quiet),
    iconButton("settings", t("settings"), adjust, quiet),
  );
}

async function askPreferences() {
  const language = choices(
    "language",
    document.documentElement.lang,
    Object.entries(LANGUAGES).map(([code, { name }]) => [code, name]),
  );
  const theme = choices("theme", recall("theme") ?? "", [
    ["", t("theme.system")],
    ["light", t("theme.light")],
    ["dark", t("theme.dark")],
  ]);
  const saved = await showDialog(t("settings"), (accept) => [
    language,
    theme,
    actions(button(t("save"), accept, { class: "button primary" })),
  ]);
  if (saved) {
    remember("language", chosenIn(language));
    remember("theme", chosenIn(theme));
  }
  return saved;
}

/**
 * @param {"language" | "theme"} name
 * @param {string} current
 * @param {[value: string, label: string][]} options
 */
function choices(name, current, options) {
  const labels = options.map(([value, label]) => {
    const radio = html("input", { type: "radio", name, value, checked: value === current });
    return html("label", { lang: name === "language" && value }, radio, label);
  });
  return html("fieldset", { class: "choices" }, html("legend", {}, t(name)), labels);
}

/** @param {HTMLElement} fieldset */
function chosenIn(fieldset) {
  return fieldset.querySelector(":checked")?.getAttribute("value") || null;
}
