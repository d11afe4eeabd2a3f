// One line of play at a chosen turn: its grove, its score and its hand.

import { createBoard } from "../board/board.js";
import { enclosing, footprint, padded } from "../board/geometry.js";
import { extent } from "../board/grove.js";
import { surveyGrove } from "../board/survey.js";
import { fill, html } from "../core/dom.js";
import { drawHandCard } from "../table/hand.js";
import { drawRecipes } from "../table/status.js";
import { describeEvents, describePlace } from "../texts/describe.js";
import { formatNumber, t } from "../texts/translate.js";

/**
 * @typedef {object} Line
 * @property {readonly Api.Position[]} positions At the start, and after each move.
 * @property {readonly (Api.PlayedMove | Api.LegalMove)[]} moves
 */

/** @param {Line} line */
export function createPane({ positions, moves }) {
  const board = createBoard();
  const caption = html("div", { class: "viewer-caption" });
  const survey = html("div", { class: "unseen" });
  const recipes = html("div");
  /** @type {Set<string>} */
  const folded = new Set();
  let step = 0;

  /** @param {number} made How many moves. */
  const frame = (made) => padded(extent({ moves: moves.slice(0, made) }), 0.5);

  /**
   * @param {number} next How many moves have been made.
   * @param {string} where
   * @returns What happened, for a screen reader.
   */
  function show(next, where) {
    const position = positions[next];
    if (!position) return "";
    const move = moves[next - 1];
    const events = (move && ("events" in move ? move.events : move.preview?.events)) ?? [];
    board.showHover(null);
    board.show(
      { ...position, moves: moves.slice(0, next) },
      next === step + 1 ? events : undefined,
    );
    board.camera.glideTo(frame(next));
    step = next;
    describe(position, where);
    return `${describeEvents(events)} ${t("say.score", { score: position.score })}`;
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

  /**
   * Shows the grove before a turn, with another move held over it.
   * @param {Api.LegalMove} move
   * @returns What it would do, for a screen reader.
   */
  function suggest(move) {
    const before = positions[move.turn - 1];
    const card = before?.hand.find(({ id }) => id === move.card);
    if (!before || !card) return "";
    const events = move.preview?.events ?? [];
    board.show({ ...before, moves: moves.slice(0, move.turn - 1) });
    board.showHover({ card, at: move, events, score: move.preview?.score });
    board.camera.glideTo(enclosing([frame(move.turn), padded(footprint(move), 0.3)]));
    const score = move.preview?.score ?? before.score;
    describe({ ...before, score }, t("viewer.instead", { turn: move.turn }));
    return `${describePlace(move)}. ${describeEvents(events)}`;
  }

  const grove = html("div", { class: "grove-view" }, board.element, survey);
  return { caption, grove, recipes, show, suggest };
}
