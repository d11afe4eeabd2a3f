// The guided game: three lessons beside the real table. It allows every move, and finds each
// lesson's own among the legal ones, so it works with any edition's cards.

import { linkTo } from "../core/address.js";
import { fill, html } from "../core/dom.js";
import { remember } from "../core/storage.js";
import { t } from "../texts/translate.js";
import { actions, linkButton } from "../widgets/controls.js";

/** @import { Board } from "../board/board.js" */
/** @import { Aim } from "./aim.js" */

/** Each lesson, and the event that teaches it. */
const LESSONS = /** @type {const} */ ([
  ["match", "die_placed"],
  ["grow", "die_grown"],
  ["squirrel", "squirrel_placed"],
]);

/**
 * @param {readonly Api.Event[]} events
 * @param {string} type
 */
const has = (events, type) => events.some((event) => event.type === type);

/**
 * The first lesson that is not learnt yet and that this turn allows, with its moves, best first.
 * @param {Api.Game} game
 */
function nextLesson({ moves, legal_moves }) {
  const past = moves.flatMap(({ events }) => events);
  const lessons = LESSONS.map(([name, type], index) => {
    const teaching = (legal_moves ?? [])
      .filter((move) => move.squirrel === (name === "squirrel"))
      .filter((move) => has(move.preview?.events ?? [], type))
      .sort((one, other) => (other.preview?.score ?? 0) - (one.preview?.score ?? 0));
    return { name, number: index + 1, teaching: has(past, type) ? [] : teaching };
  });
  return lessons.find(({ teaching }) => teaching.length > 0);
}

/**
 * @param {Board} board
 * @param {string} from The screen that the player came from, and goes back to.
 */
export function createTutor(board, from) {
  const element = html("section", { class: "tutor", "aria-live": "polite" });
  const step = html("p", { class: "tutor-step" });
  const exit = { "data-key": "leave-tutor", onclick: () => remember("guided", true) };
  /** @type {Api.Game | null} */
  let game = null;
  /** @type {ReturnType<typeof nextLesson>} */
  let lesson;

  function showLesson() {
    if (!lesson) {
      remember("guided", true);
      const leave = t(from ? "tutor.back" : "result.today");
      const way = linkButton(leave, linkTo(from), { class: "button primary", ...exit });
      fill(
        element,
        html("h2", {}, t("tutor.done")),
        html("p", {}, t("tutor.done.text")),
        actions(way),
      );
      return;
    }
    const count = t("tutor.lesson", { number: lesson.number, lessons: LESSONS.length });
    fill(
      element,
      html("h2", {}, `${count} ${t(`guide.${lesson.name}`)}`),
      html("a", { href: linkTo(from), ...exit }, t("tutor.skip")),
      html("p", {}, t(`tutor.${lesson.name}`), html("span", { class: "unseen" }, t("tutor.keys"))),
      step,
    );
  }

  /**
   * @param {Aim} aim
   * @param {Api.LegalMove} goal
   */
  function nextStep(aim, goal) {
    if (aim.move && lesson?.teaching.includes(aim.move)) return t("tutor.place");
    if (aim.card?.id !== goal.card) return t("tutor.pick");
    return t(aim.isHeldFor(goal) ? "tutor.aim" : "tutor.turn");
  }

  return {
    element,

    /** The move that it would have the player make. */
    advice: () => lesson?.teaching[0],

    /** @param {Aim} aim */
    show(aim) {
      if (aim.game !== game) {
        game = aim.game;
        lesson = nextLesson(game);
        showLesson();
      }
      const goal = lesson?.teaching[0];
      board.showRing(goal && aim.isHeldFor(goal) ? goal : null);
      const text = goal ? nextStep(aim, goal) : "";
      if (text !== step.textContent) fill(step, text);
    },
  };
}
