// A game being played: joins the board, the hand and the controls, and sends the moves.

import { call, refusedWith } from "../api/client.js";
import { connection } from "../api/connection.js";
import { handOver, loadGame } from "../api/games.js";
import { live, PACE } from "../api/live.js";
import { keptMove, playMove } from "../api/moves.js";
import { extent } from "../board/grove.js";
import { surveyGrove } from "../board/survey.js";
import { assign, fill, html } from "../core/dom.js";
import { willLast } from "../core/storage.js";
import { anySignal, prefersStillness, sleep } from "../core/timing.js";
import { describeCard, describeEvents, describeMode } from "../texts/describe.js";
import { formatChange, t } from "../texts/translate.js";
import { button, icon, iconButton } from "../widgets/controls.js";
import { announce, notify, report, showNoticesOver } from "../widgets/notices.js";
import { Aim } from "./aim.js";
import { deadlineNote } from "./deadline.js";
import { createHand } from "./hand.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { askAboutContested, askAboutSquirrel, withoutPreview } from "./questions.js";
import { createStage } from "./stage.js";
import { drawGoal, drawRecipes, drawScore, drawSupply } from "./status.js";
import { createTutor } from "./tutor.js";

/** @import { Screen, Visit } from "../core/router.js" */

/** How long the last move is left to play out before the result is shown. */
const CURTAIN_TIME = 1_300;
/** Without motion too, the second half of a double tap must not land on the next screen. */
const DOUBLE_TAP_TIME = 500;

/** Refusals that mean that the game went on somewhere else. */
const OVERTAKEN = ["stale_turn", "card_already_played", "game_finished"];

/**
 * @param {Api.Game} firstSeen
 * @param {Visit} visit
 * @returns {Screen}
 */
export function tableScreen(firstSeen, visit) {
  const { options, signal, reload } = visit;
  let aim = new Aim(firstSeen, extent(firstSeen), showAim);
  let sending = false;
  let turnOver = new AbortController();
  const liveAim = () => (sending || aim.game.status !== "playing" ? null : aim);

  const stage = createStage(signal);
  const hand = createHand(liveAim);
  const status = html("div", { class: "status" });
  const recipes = html("div");
  /** @type {Set<string>} */
  const foldedRecipes = new Set();
  const guided = options.has("guided") && firstSeen.mode === "free";
  const tutor = guided ? createTutor(stage.board, options.get("from") ?? "") : null;
  const deadline = deadlineNote(() => aim.game, signal);
  const title = guided ? t("tutor") : describeMode(firstSeen);
  const survey = html("div", { class: "unseen" });
  const groveAttributes = { role: "application", tabindex: 0, "aria-describedby": "table-keys" };
  const groveView = html("div", { class: "grove-view", ...groveAttributes }, stage.board.element);
  assign(groveView, { "aria-label": t("table.grove") });
  const place = button("", confirm, { class: "button primary place" });
  const mayHint = firstSeen.mode === "free" || firstSeen.mode === "practice";
  const tools = html(
    "div",
    { class: "tools" },
    iconButton("turn-left", t("table.turnLeft"), () => liveAim()?.turn(-1)),
    iconButton("turn-right", t("table.turnRight"), () => liveAim()?.turn(1)),
    mayHint && iconButton("hint", t("table.hint"), hint),
  );
  const element = html(
    "div",
    { class: "table", tabindex: -1 },
    html("h1", { class: "eyebrow" }, title),
    status,
    html("div", { class: "notes" }, deadline, recipes, tutor?.element),
    html("div", { class: "play-area" }, groveView, stage.coach, survey),
    html("div", { class: "dock" }, hand.element, tools, place),
    keyLegend(),
  );

  function showAim() {
    const preview = aim.move?.preview;
    stage.show(aim);
    hand.show(aim);
    tutor?.show(aim);
    assign(place, { "aria-disabled": !preview });
    const gain = preview && html("b", {}, formatChange(preview.score - aim.game.score));
    fill(place, t("table.place"), gain ?? icon("place"));
  }

  /**
   * @param {Api.Game} game
   * @param {readonly Api.Event[]} [events] Those of the move that led here.
   */
  function startTurn(game, events) {
    turnOver.abort();
    turnOver = new AbortController();
    aim = new Aim(game, extent(game), showAim);
    stage.startTurn(game, events);
    fill(
      status,
      html("div", { class: "scoreline" }, drawScore(game)),
      drawGoal(game),
      drawSupply(game.supply, game.pile),
    );
    fill(recipes, drawRecipes(game.recipes, foldedRecipes));
    fill(survey, surveyGrove(game.grove));
    showAim();
  }

  /**
   * Shows a later state of the game. An answer that is no later changes nothing.
   * @param {Api.Game} game
   */
  async function advance(game) {
    if (signal.aborted || game.moves.length <= aim.game.moves.length) return;
    const events = game.moves.at(-1)?.events ?? [];
    startTurn(game, events);
    const cards = game.hand.map((card, index) =>
      t("say.card", { number: index + 1, faces: describeCard(card.cells) }),
    );
    announce([describeEvents(events), t("say.score", { score: game.score }), ...cards].join(" "));
    if (game.status === "playing") return;
    element.classList.add("over");
    await sleep(prefersStillness() ? DOUBLE_TAP_TIME : CURTAIN_TIME, signal);
    handOver(game);
    await reload();
  }

  async function catchUp() {
    await advance(await loadGame(firstSeen.id, signal));
  }

  async function confirm() {
    const { game, card, move } = aim;
    if (!liveAim() || !card || !move?.preview) return;
    const kept = keptMove(game);
    if (kept) {
      notify(t("move.earlier"));
      return send(kept);
    }
    const outdated = anySignal(signal, turnOver.signal);
    if (move.squirrel && !(await askAboutSquirrel(outdated))) return;
    const prefer = move.preview.contested.length
      ? await askAboutContested(game, card, move, move.preview, outdated)
      : [];
    if (prefer && !outdated.aborted) await send({ ...withoutPreview(move), prefer });
  }

  /** @param {Api.Move} move */
  async function send(move) {
    sending = true;
    showWaitingMove();
    try {
      await advance(await playMove(firstSeen.id, move));
    } catch (error) {
      if (!refusedWith(error, ...OVERTAKEN)) throw error;
      notify(t("table.overtaken"));
      await catchUp();
    } finally {
      sending = false;
      if (!signal.aborted && aim.game.turn === move.turn) showAim();
    }
  }

  function showWaitingMove() {
    if (!sending || connection.waiting === 0) return;
    stage.say(t(willLast("pendingMoves") ? "move.kept" : "move.unsent"));
  }

  async function hint() {
    const asked = liveAim();
    if (!asked) return;
    const input = { path: { id: firstSeen.id }, quiet: true, signal };
    const move = tutor?.advice() ?? (await call("get", "/v1/games/{id}/hint", input)).move;
    if (move.turn !== asked.game.turn) await catchUp();
    if (move.turn === aim.game.turn) liveAim()?.adopt(move);
    groveView.focus({ preventScroll: true });
  }

  /** @param {boolean} dragging */
  function onDrag(dragging) {
    element.classList.toggle("dragging", dragging);
    stage.setDragging(dragging, aim);
    groveView.focus({ preventScroll: true });
  }

  listenToPointer(
    { board: stage.board, groveView, hand: hand.element, aim: liveAim, onDrag },
    signal,
  );
  listenToKeyboard({ groveView, aim: liveAim, confirm: () => place.click() }, signal);
  connection.addEventListener("change", showWaitingMove, { signal });
  showNoticesOver(groveView, signal);
  // After a press with the pointer, Enter is to place the card, and not to press that button again.
  for (const part of [tools, hand.element]) {
    part.addEventListener(
      "click",
      ({ detail }) => detail && groveView.focus({ preventScroll: true }),
    );
  }
  void live(visit, {
    ask: async (again) => (again ? loadGame(firstSeen.id, signal) : firstSeen),
    draw: (game) => advance(game).catch(report),
    pace: PACE.never,
  });
  startTurn(firstSeen);
  return { title, element, focus: groveView };
}

function keyLegend() {
  /** @type {[keys: string[], meaning: string][]} */
  const entries = [
    [["1", "2"], t("keys.pick")],
    [["R"], t("keys.turn")],
    [["←", "↑", "↓", "→"], t("keys.move")],
    [["N"], t("keys.next")],
    [["Enter"], t("keys.place")],
  ];
  const items = entries.map(([keys, meaning]) =>
    html(
      "li",
      {},
      keys.map((key) => html("kbd", {}, key)),
      ` ${meaning}`,
    ),
  );
  return html("ul", { class: "keys", id: "table-keys" }, items);
}
