// Starts the client.

import { showWelcome } from "./account/returning.js";
import { resumeFormerAccount } from "./api/account.js";
import { connection } from "./api/connection.js";
import { unfinishedYesterday } from "./api/grace.js";
import { refreshAll } from "./api/live.js";
import { sendPendingMoves } from "./api/moves.js";
import { calendar, watchForMidnight } from "./api/today.js";
import { followBlocks } from "./community/blocks.js";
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
import { playerView } from "./views/player.js";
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
  player: playerView,
  review: reviewView,
};

/**
 * Takes up the language and the theme, and draws all that depends on them.
 * @returns {Promise<void>}
 */
function applyPreferences() {
  applyTheme();
  applyLanguage();
  showColophon().catch(report);
  return router.reload();
}

const mastheadListeners = {
  onPreferences: applyPreferences,
  onGuideRead: () => router.screen()?.focus?.focus({ preventScroll: true }),
};

/** Another tab's move is left to that tab for this long. */
const OTHER_TABS_TIME = 2_000;

/** It never aborts. */
const forGood = new AbortController().signal;

/**
 * @param {string} screen
 * @param {AbortSignal} signal
 */
function showShell(screen, signal) {
  showWelcome(screen, signal);
  if (screen !== "game") followBlocks(signal);
  showMasthead(screen, mastheadListeners);
}

function sendWhatWaits() {
  for (const delivery of sendPendingMoves()) {
    delivery.then(refreshAll, (error) =>
      notify(t("move.refused", { reason: describeError(error) })),
    );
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
  refreshAll();
  const [unfinished] = await unfinishedYesterday().catch(() => []);
  notify(unfinished ? t("newDay.grace", { time: formatClock(unfinished.final_at) }) : t("newDay"));
}

function start() {
  connection.addEventListener("change", () => {
    if (connection.waiting > 0 && !router.screen()) fill(byId("view"), offlineNotice());
  });
  connection.addEventListener("signedout", onSignedOut);
  connection.addEventListener("signedin", onAccountChange);
  calendar.addEventListener("newday", onNewDay);
  onChangeInAnotherTab("account", onAccountChange);
  onChangeInAnotherTab("lastMove", refreshAll);
  // That tab may be closed before its move gets through.
  onChangeInAnotherTab("pendingMoves", () => setTimeout(sendWhatWaits, OTHER_TABS_TIME));
  onReturn(tryFormerAccounts);

  tidyAddress();
  sendWhatWaits();
  // Neither competes with the first screen for the connection.
  void applyPreferences().then(() => {
    keepShellOffline();
    watchForMidnight(forGood).catch(report);
  });
  void tryFormerAccounts();
  showMasthead("", mastheadListeners);
  showConnectionTrouble();
}

const router = createRouter(VIEWS, failureScreen, showShell);
if (byId("too-old").hidden) start();
