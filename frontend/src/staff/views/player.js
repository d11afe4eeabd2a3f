// All that staff know of one player, with the actions that their role allows.

import { go, linkTo } from "../../game/core/address.js";
import { html } from "../../game/core/dom.js";
import { formatTime } from "../../game/texts/translate.js";
import { actions, button, linkButton, panel, remark } from "../../game/widgets/controls.js";
import { notify } from "../../game/widgets/notices.js";
import { drawEvidence } from "../evidence.js";
import { playerLink, screen, stateTags, table, tag } from "../parts.js";
import { erase, exportData, newRecoveryCode } from "../requests.js";
import {
  askToDismiss,
  ban,
  rename,
  restoreResult,
  setNameLock,
  unban,
  voidResult,
} from "../sanctions.js";
import { admin, may } from "../session.js";
import { actionText, contestText, counted, durationText, explain, reasonText } from "../wording.js";

/** @import { Visit } from "../../game/core/router.js" */

const NEWEST_RESULTS = 10;

/** @type {import("../../game/core/router.js").View} */
export async function playerView(visit) {
  const { id, signal } = visit;
  const player = await admin("get", "/v1/admin/players/{id}", { path: { id }, signal });
  const facts = remark(
    stateTags(player),
    `Joined ${formatTime(player.created_at)}. Id: `,
    html("code", {}, player.id),
  );
  return screen(
    player.name,
    facts,
    playerActions(player, visit),
    panel("Results", results(player, visit)),
    panel("Reports", reports(player, visit)),
    panel("Sanctions", sanctions(player)),
    panel("Foresight", drawEvidence(player)),
    panel("Identities", identities(player)),
  );
}

/**
 * A button that shows the page afresh once its action is done.
 * @param {string} label
 * @param {() => Promise<unknown>} action
 * @param {Visit} visit
 * @param {string} key The same for an action and its undoing, so that the focus stays.
 */
function actionButton(label, action, { reload }, key) {
  return button(label, async () => (await action()) && reload(), { "data-key": key });
}

/**
 * @param {Staff.PlayerFile} player
 * @param {Visit} visit
 */
function playerActions(player, visit) {
  const { signal } = visit;
  const locked = player.name_locked;
  const toggleLock = () => setNameLock(player, !locked, signal);
  async function eraseAndLeave() {
    if (!(await erase(player, signal))) return;
    notify("The account is erased.");
    go(linkTo("players"));
  }
  return actions(
    may("moderator") && [
      actionButton("Rename", () => rename(player, signal), visit, "rename"),
      actionButton(locked ? "Unlock the name" : "Lock the name", toggleLock, visit, "lock"),
      player.banned
        ? actionButton("Lift the ban", () => unban(player, signal), visit, "ban")
        : actionButton("Ban", () => ban(player, signal), visit, "ban"),
    ],
    may("admin") && [
      actionButton("New recovery code", () => newRecoveryCode(player, signal), visit, "code"),
      linkButton("Their log", linkTo("log", { player: player.id })),
    ],
    may("backend") && [
      button("Download their data", () => exportData(player, signal)),
      button("Erase the account", eraseAndLeave, { class: "button risky" }),
    ],
  );
}

/**
 * @param {Staff.PlayerFile} player
 * @param {Visit} visit
 */
function results(player, visit) {
  /** @param {Staff.Result} result */
  function voidButton(result) {
    const { game_id: id, voided } = result;
    const description = `${player.name}, ${contestText(result)}`;
    const act = () => (voided ? restoreResult : voidResult)(id, description, visit.signal);
    return actionButton(voided ? "Restore" : "Void", act, visit, id);
  }
  /** @param {Staff.Result[]} some */
  const list = (some) =>
    table(
      some,
      {
        Game: (result) => [
          may("moderator")
            ? html("a", { href: linkTo(`games/${result.game_id}`) }, contestText(result))
            : contestText(result),
          result.voided ? tag("Voided", true) : !result.ranked && tag("Not ranked"),
        ],
        Score: ({ score, turn }) => score ?? `Unfinished, at turn ${turn}`,
        Took: ({ seconds }) => seconds !== null && durationText(seconds),
        Started: ({ started_at }) => formatTime(started_at),
        ...(may("moderator") && { Action: voidButton }),
      },
      "They have played no daily game and no challenge.",
    );
  const shown = visit.options.has("all") ? player.results : player.results.slice(0, NEWEST_RESULTS);
  const all = linkTo(`players/${player.id}`, { all: "results" });
  const label = `Show ${counted(player.results.length, "result")}`;
  return [list(shown), shown.length < player.results.length && actions(linkButton(label, all))];
}

/**
 * @param {Staff.PlayerFile} player
 * @param {Visit} visit
 */
function reports(player, visit) {
  /** @param {Staff.Report} report */
  function state(report) {
    const by = report.closed_by && [" by ", html("bdi", {}, report.closed_by)];
    if (report.closed_at) return [`Closed ${formatTime(report.closed_at)}`, by];
    const close = () =>
      askToDismiss(report, visit.signal).catch((error) => {
        notify(explain(error));
        return true;
      });
    return may("moderator") ? actionButton("Dismiss", close, visit, report.id) : "Open";
  }
  return table(
    player.reports,
    {
      For: ({ reason }) => reasonText(reason),
      Name: ({ name }) => name && html("bdi", {}, name),
      By({ reporter, reason }) {
        if (reporter) return playerLink(reporter);
        return reason === "foresight" ? "The server" : "An erased player";
      },
      When: ({ created_at }) => formatTime(created_at),
      State: state,
    },
    "Nobody has reported them.",
  );
}

/** @param {Staff.PlayerFile} player */
function sanctions({ sanctions }) {
  return table(sanctions, {
    What: actionText,
    Why: ({ reason }) => reason && html("bdi", {}, reason),
    Who: ({ staff }) => html("bdi", {}, staff),
    When: ({ at }) => formatTime(at),
  });
}

/** @param {Staff.PlayerFile} player */
function identities({ identities }) {
  return table(
    identities,
    {
      Kind({ issuer, external_id }) {
        if (issuer) return `An account at ${issuer}`;
        return external_id ? ["Your user ", html("code", {}, external_id)] : "A passkey";
      },
      Linked: ({ created_at }) => formatTime(created_at),
      "Last used": ({ last_used_at }) => (last_used_at ? formatTime(last_used_at) : "Never"),
    },
    "None. Their only way back in is a recovery code.",
  );
}
