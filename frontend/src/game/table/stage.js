// Shows an aim on the board, says in words what it would do, and keeps it in view.

import { ApiError } from "../api/client.js";
import { previewMove } from "../api/games.js";
import { createBoard } from "../board/board.js";
import { enclosing, footprint, padded, turned } from "../board/geometry.js";
import { fill, html } from "../core/dom.js";
import { anySignal, sleep } from "../core/timing.js";
import { describeCard, describeError, describeEvents, describePlace } from "../texts/describe.js";
import { formatChange, t } from "../texts/translate.js";
import { announce } from "../widgets/notices.js";

/** @import { Area } from "../board/geometry.js" */
/** @import { Aim } from "./aim.js" */

/** The server is asked why a card does not fit only once it has rested this long. */
const REST_TIME = 180;

/** @param {AbortSignal} signal */
export function createStage(signal) {
  const board = createBoard();
  const coach = html("p", { class: "coach" });
  let explaining = new AbortController();
  /** @type {Area[]} */
  let inView = [];
  let dragging = false;
  let spotsFor = "";

  /** @param {Aim} aim */
  function show(aim) {
    const { game, card, placement, move } = aim;
    explaining.abort();
    showSpots(aim);
    const effect = { events: move?.preview?.events ?? null, score: move?.preview?.score };
    board.showHover(card && placement ? { card, at: placement, ...effect } : null);
    if (!dragging) follow(aim);

    if (!card || !placement) {
      const faces = card ? describeCard(turned(card.cells, aim.rotation)) : "";
      say(t(game.moves.length === 0 ? "coach.first" : "coach.choose"));
      announce(t("say.holding", { faces, count: aim.options.length }));
    } else if (move?.preview) {
      const { score } = move.preview;
      const outcome = t("coach.outcome", { score, change: formatChange(score - game.score) });
      const short = move.preview.events.some(({ type }) => type === "no_die_left");
      const warnings = [move.squirrel && t("coach.squirrel"), short && t("coach.short")];
      say([...warnings, outcome].filter(Boolean).join(" "));
      announce(`${describePlace(move)}. ${describeEvents(move.preview.events)} ${outcome}`);
    } else {
      say(t("coach.refused"), true);
      explaining = new AbortController();
      void explain(aim, anySignal(signal, explaining.signal));
    }
  }

  /**
   * The dots fade in, so they are left alone while the same card only moves about.
   * @param {Aim} aim
   */
  function showSpots({ game, card, rotation, options }) {
    const subject = `${game.turn} ${card?.id} ${rotation}`;
    if (subject === spotsFor) return;
    spotsFor = subject;
    board.showSpots(options.map((at) => ({ at, kind: spotKind(at, game.score) })));
  }

  /**
   * @param {Aim} aim
   * @param {AbortSignal} outdated
   */
  async function explain({ game, card, placement }, outdated) {
    if (!card || !placement) return;
    try {
      await sleep(REST_TIME, outdated);
      await previewMove(game.id, { card: card.id, ...placement }, outdated);
    } catch (error) {
      if (outdated.aborted) return;
      if (error instanceof ApiError && !error.passing) {
        const faults = error.code === "no_overlap" ? [] : error.cells;
        board.showHover({ card, at: placement, events: null, faults });
        say(describeRefusal(error, game), true);
      }
      announce(`${describePlace(placement)}. ${coach.textContent}`);
    }
  }

  /**
   * @param {string} text
   * @param {boolean} [refused]
   */
  function say(text, refused = false) {
    fill(coach, text).classList.toggle("refused", refused);
  }

  /**
   * A small screen gets a thin margin, which widens where the card goes. It does not shrink back
   * within a turn, lest the grove wobble.
   * @param {Aim} aim
   */
  function follow({ grove, placement }) {
    const roomy = matchMedia("(min-width: 700px) and (min-height: 600px)").matches;
    if (placement) inView.push(padded(footprint(placement), 0.3));
    board.camera.glideTo(enclosing([padded(grove, roomy ? 2.15 : 1.2), ...inView]));
  }

  return {
    board,
    coach,
    show,
    say,

    /**
     * @param {Api.Game} game
     * @param {readonly Api.Event[]} [events] Those of a move just made.
     */
    startTurn(game, events) {
      inView = [];
      board.show(game, events);
    },

    /**
     * The view holds still during a drag, or the card would run from the pointer.
     * @param {boolean} now
     * @param {Aim} aim
     */
    setDragging(now, aim) {
      dragging = now;
      if (!dragging) follow(aim);
    },
  };
}

/**
 * @param {Api.LegalMove} move
 * @param {number} score
 */
function spotKind({ squirrel, preview }, score) {
  if (squirrel) return "clash";
  return preview && preview.score > score ? "gain" : "plain";
}

/**
 * @param {ApiError} error
 * @param {Api.Game} game
 */
function describeRefusal(error, { supply }) {
  if (error.code !== "too_many_clashes") return describeError(error);
  return t(supply.squirrel ? "coach.clashes" : "coach.squirrelSpent");
}
