// Steps through a line of play: a game, or a contest's par.

import { createBoard } from "../board/board.js";
import { enclosing, footprint, padded } from "../board/geometry.js";
import { extent } from "../board/grove.js";
import { surveyGrove } from "../board/survey.js";
import { assign, fill, html } from "../core/dom.js";
import { anySignal, every } from "../core/timing.js";
import { drawHandCard } from "../table/hand.js";
import { drawRecipes } from "../table/status.js";
import { describeEvents, describePlace } from "../texts/describe.js";
import { formatNumber, t } from "../texts/translate.js";
import { icon, iconButton } from "../widgets/controls.js";
import { announce } from "../widgets/notices.js";

const STEP_TIME = 1_500;

/**
 * @param {object} line
 * @param {readonly Api.Position[]} line.positions At the start, and after each move.
 * @param {readonly (Api.PlayedMove | Api.LegalMove)[]} line.moves
 * @param {AbortSignal} signal
 * @param {(step: number) => void} [onStep]
 */
export function createViewer({ positions, moves }, signal, onStep) {
  const board = createBoard();
  const caption = html("div", { class: "viewer-caption" });
  const survey = html("div", { class: "unseen" });
  const recipes = html("div");
  /** @type {Set<string>} */
  const folded = new Set();
  const slider = html("input", {
    type: "range",
    max: moves.length,
    "aria-label": t("viewer.step"),
  });
  const player = iconButton("play", t("viewer.play"), () => (playing ? stop() : play()));
  let step = 0;
  /** @type {AbortController | null} */
  let playing = null;

  /** @param {number} made How many moves. */
  const frame = (made) => padded(extent({ moves: moves.slice(0, made) }), 0.5);

  /** @param {number} next How many moves have been made. */
  function show(next) {
    const position = positions[next];
    if (!position) return;
    const move = moves[next - 1];
    const events = (move && ("events" in move ? move.events : move.preview?.events)) ?? [];
    const scene = { ...position, moves: moves.slice(0, next) };
    board.showHover(null);
    board.show(scene, next === step + 1 ? events : undefined);
    board.camera.glideTo(frame(next));
    step = next;

    const where = move ? t("table.turn", { turn: step, turns: moves.length }) : t("viewer.start");
    describe(position, where);
    assign(slider, { "aria-valuetext": where }).value = String(step);
    announce(`${where}. ${describeEvents(events)} ${t("say.score", { score: position.score })}`);
    onStep?.(step);
  }

  /**
   * @param {Api.Position} position
   * @param {string} where
   */
  function describe(position, where) {
    const score = html("strong", { "data-score": position.score }, formatNumber(position.score));
    const target = position.recipes.reduce((sum, recipe) => sum + recipe.target, 0);
    const goal = position.recipes.length > 0 && html("b", {}, t("result.target", { target }));
    fill(
      caption,
      html("p", { class: "score" }, score, html("span", {}, where, goal)),
      html("div", { class: "viewer-hand" }, position.hand.map(drawHandCard)),
    );
    fill(survey, surveyGrove(position.grove));
    fill(recipes, drawRecipes(position.recipes, folded));
  }

  function play() {
    playing = new AbortController();
    labelPlayer("pause");
    const advance = () => {
      show((step + 1) % positions.length);
      if (step === moves.length) stop();
    };
    every(STEP_TIME, advance, anySignal(signal, playing.signal));
    advance();
  }

  function stop() {
    playing?.abort();
    playing = null;
    labelPlayer("play");
  }

  /** @param {"play" | "pause"} name */
  function labelPlayer(name) {
    const label = t(`viewer.${name}`);
    fill(assign(player, { "aria-label": label, title: label }), icon(name));
  }

  /** @param {number} next */
  function goTo(next) {
    stop();
    show(next);
  }

  /**
   * Shows the grove before a turn, with another move held over it.
   * @param {Api.LegalMove} move
   */
  function suggest(move) {
    const before = positions[move.turn - 1];
    const card = before?.hand.find(({ id }) => id === move.card);
    if (!before || !card) return;
    stop();
    const events = move.preview?.events ?? [];
    board.show({ ...before, moves: moves.slice(0, move.turn - 1) });
    board.showHover({ card, at: move, events, score: move.preview?.score });
    board.camera.glideTo(enclosing([frame(move.turn), padded(footprint(move), 0.3)]));
    const score = move.preview?.score ?? before.score;
    describe({ ...before, score }, t("viewer.instead", { turn: move.turn }));
    announce(`${describePlace(move)}. ${describeEvents(events)}`);
  }

  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  const transport = html(
    "div",
    { class: "transport" },
    player,
    slider,
    iconButton("previous", t("previous"), () => goTo(step - 1)),
    iconButton("next", t("next"), () => goTo(step + 1)),
  );
  const groveView = html("div", { class: "grove-view" }, board.element, survey);
  const element = html("div", { class: "viewer" }, caption, groveView, transport);
  return { element, recipes, goTo, suggest };
}
