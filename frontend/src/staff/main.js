// Starts the staff page.

import { linkTo } from "../game/core/address.js";
import { byId, fill, html } from "../game/core/dom.js";
import { createRouter } from "../game/core/router.js";
import { SITE_NAME } from "../game/core/site.js";
import { applyTheme } from "../game/core/theme.js";
import { actions, button } from "../game/widgets/controls.js";
import { showConnectionTrouble } from "../game/widgets/notices.js";
import { screen } from "./parts.js";
import { currentMember, may, onSignOut, resume, signOut } from "./session.js";
import { gameView } from "./views/game.js";
import { logView } from "./views/log.js";
import { playerView } from "./views/player.js";
import { reportsView } from "./views/reports.js";
import { reviewView } from "./views/review.js";
import { searchView } from "./views/search.js";
import { signInView } from "./views/sign-in.js";
import { statsView } from "./views/stats.js";
import { wordsView } from "./views/words.js";
import { explain } from "./wording.js";

/** @import { View, Visit } from "../game/core/router.js" */
/** @typedef {{path: string, label?: string, view: View, role?: import("./session.js").Role}} Section */

/** @type {Section[]} */
const SECTIONS = [
  { path: "reports", label: "Reports", view: reportsView, role: "moderator" },
  { path: "players", label: "Players", view: playersView },
  { path: "games", view: gameView, role: "moderator" },
  { path: "review", label: "Day’s review", view: reviewView, role: "moderator" },
  { path: "stats", label: "Stats", view: statsView, role: "moderator" },
  { path: "words", label: "Word list", view: wordsView, role: "moderator" },
  { path: "log", label: "Log", view: logView, role: "admin" },
];

/** @type {View} */
function playersView(visit) {
  return visit.id ? playerView(visit) : searchView(visit);
}

const openSections = () => SECTIONS.filter(({ role }) => !role || may(role));

/**
 * An address without a path leads to the first section that the role has.
 * @param {string} path
 */
const sectionAt = (path) => openSections().find((section) => !path || section.path === path);

/**
 * @param {string} path
 * @returns {View}
 */
function signedIn(path) {
  return async (visit) => {
    if (!(await resume(visit.signal))) return signInView(visit);
    const section = sectionAt(path);
    if (section) return section.view(visit);
    return screen("Not for your role", html("p", {}, "Your key does not open this page."));
  };
}

/**
 * @param {unknown} error Null if the address names no screen.
 * @param {Visit} visit
 */
function failure(error, { reload }) {
  if (!error) return screen("No such page", html("a", { href: linkTo("") }, "Go to the start"));
  const again = actions(button("Try again", reload));
  return screen("That did not work", html("p", {}, explain(error)), again);
}

/** @param {string} path */
function showBar(path) {
  const member = currentMember();
  const title = html("a", { class: "wordmark", href: linkTo("") }, html("span", {}, SITE_NAME));
  const links = openSections()
    .filter(({ label }) => label)
    .map((section) => {
      const current = section === sectionAt(path) && "page";
      const link = {
        href: linkTo(section.path),
        "aria-current": current,
        "data-key": section.path,
      };
      return html("a", link, section.label);
    });
  fill(
    byId("staff-bar"),
    title,
    member && [
      html("p", { class: "remark" }, html("bdi", {}, member.name), ` · ${member.role}`),
      button("Sign out", () => signOut(), { class: "button quiet" }),
      html("nav", { "aria-label": "Sections" }, links),
    ],
  );
}

const paths = ["", ...SECTIONS.map(({ path }) => path)];
const views = Object.fromEntries(paths.map((path) => [path, signedIn(path)]));
const router = createRouter(views, failure, showBar);

applyTheme();
showConnectionTrouble();
onSignOut(router.reload);
void router.reload();
