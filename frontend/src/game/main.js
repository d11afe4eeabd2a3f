// Starts the client.

import { resumeFormerAccount } from "./api/account.js";
import { connection } from "./api/connection.js";
import { unfinishedYesterday } from "./api/grace.js";
import { sendPendingMoves } from "./api/moves.js";
import { calendar, today, watchForMidnight } from "./api/today.js";
import { byId, fill } from "./core/dom.js";
import { keepShellOffline } from "./core/installing.js";
import { createRouter, tidyAddress } from "./core/router.js";
import { onChangeInAnotherTab } from "./core/storage.js";
import { applyTheme } from "./core/theme.js";
import { onReturn } from "./core/timing.js";
import { describeError } from "./texts/describe.js";
import { applyLanguage, formatClock, t } from "./texts/translate.js";
import { accountView } from "./views/account.js";
import { calendarView } from "./views/calendar.js";
import { challengeView } from "./views/challenge.js";
import { failureScreen } from "./views/failure.js";
import { friendsView, joinView } from "./views/friends.js";
import { gameView } from "./views/game.js";
import { homeView } from "./views/home.js";
import { leaderboardView } from "./views/leaderboard.js";
import { leagueView } from "./views/league.js";
import { offlineNotice } from "./views/offline.js";
import { parView, reviewView } from "./views/review.js";
import { showColophon } from "./widgets/colophon.js";
import { showMasthead } from "./widgets/masthead.js";
import { notify, report, showConnectionTrouble } from "./widgets/notices.js";

const VIEWS = {
  "": homeView,
  account: accountView,
  calendar: calendarView,
  challenge: challengeView,
  friends: friendsView,
  game: gameView,
  join: joinView,
  leaderboard: leaderboardView,
  league: leagueView,
  par: parView,
  review: reviewView,
};

/** Takes up the language and the theme, and draws all that depends on them. */
function applyPreferences() {
  applyTheme();
  applyLanguage();
  showColophon().catch(report);
  return router.reload();
}

/** @param {string} screen */
function showShell(screen) {
  const onGuideRead = () => router.screen()?.focus?.focus({ preventScroll: true });
  showMasthead(screen, { onPreferences: applyPreferences, onGuideRead });
}

function sendWhatWaits() {
  for (const delivery of sendPendingMoves()) {
    delivery.catch((error) => notify(t("move.refused", { reason: describeError(error) })));
  }
}

function onAccountChange() {
  sendWhatWaits();
  void router.reload();
}

/** The server may be back on the database that knows an account which it refused earlier. */
async function tryFormerAccounts() {
  const resumed = await resumeFormerAccount().catch(() => false);
  if (resumed) onAccountChange();
  return resumed;
}

async function onSignedOut() {
  onAccountChange();
  if (!(await tryFormerAccounts())) notify(t("error.unauthorized"));
}

async function onNewDay() {
  if (router.screen()?.dated) void router.reload();
  const [unfinished] = await unfinishedYesterday().catch(() => []);
  notify(unfinished ? t("newDay.grace", { time: formatClock(unfinished.final_at) }) : t("newDay"));
}

function start() {
  connection.addEventListener("change", () => {
    if (connection.waiting > 0 && !router.screen()) fill(byId("view"), offlineNotice());
  });
  connection.addEventListener("signedout", onSignedOut);
  calendar.addEventListener("newday", onNewDay);
  onChangeInAnotherTab("account", onAccountChange);
  onReturn(tryFormerAccounts);

  tidyAddress();
  sendWhatWaits();
  // Neither competes with the first screen for the connection.
  void applyPreferences().then(() => {
    keepShellOffline();
    today().catch(report);
  });
  void tryFormerAccounts();
  showShell("");
  showConnectionTrouble();
  watchForMidnight();
}

const router = createRouter(VIEWS, failureScreen, showShell);
if (byId("too-old").hidden) start();
