// Steps through a line of play, or through two side by side.

import { assign, fill, html } from "../core/dom.js";
import { anySignal, every } from "../core/timing.js";
import { t } from "../texts/translate.js";
import { icon, iconButton } from "../widgets/controls.js";
import { announce } from "../widgets/notices.js";
import { createPane } from "./pane.js";

/** @import { Line } from "./pane.js" */

const STEP_TIME = 1_500;

/**
 * @param {Line} line
 * @param {AbortSignal} signal
 * @param {(step: number) => void} [onStep]
 */
export function createViewer(line, signal, onStep) {
  const pane = createPane(line);
  const transport = createTransport(line.moves.length, signal, (step, where) => {
    announce(`${where}. ${pane.show(step, where)}`);
    onStep?.(step);
  });
  /** @param {Api.LegalMove} move */
  function suggest(move) {
    transport.stop();
    announce(pane.suggest(move));
  }
  const element = html("div", { class: "viewer" }, pane.caption, pane.grove, transport.element);
  return { element, recipes: pane.recipes, goTo: transport.goTo, suggest };
}

/**
 * Two games of one deal, always at the same turn. It begins at their end.
 * @param {(Line & {heading: HTMLElement})[]} lines
 * @param {AbortSignal} signal
 */
export function createComparison(lines, signal) {
  const panes = lines.map((line) => ({ ...createPane(line), heading: line.heading }));
  const turns = Math.max(...lines.map(({ moves }) => moves.length));
  const transport = createTransport(turns, signal, (step, where) => {
    const said = panes.map(({ heading, show }) => `${heading.textContent}: ${show(step, where)}`);
    announce(`${where}. ${said.join(" ")}`);
  });
  transport.goTo(turns);
  const sides = panes.map(({ heading, caption, grove }) =>
    html("section", {}, heading, caption, grove),
  );
  const recipes = panes.map((pane) => pane.recipes);
  return html("div", { class: "comparison" }, sides, transport.element, recipes);
}

/**
 * @param {number} turns
 * @param {AbortSignal} signal
 * @param {(step: number, where: string) => void} onStep
 */
function createTransport(turns, signal, onStep) {
  const slider = html("input", { type: "range", max: turns, "aria-label": t("viewer.step") });
  const player = iconButton("play", t("viewer.play"), () => (playing ? stop() : play()));
  let step = 0;
  /** @type {AbortController | null} */
  let playing = null;

  /** @param {number} next How many moves have been made. */
  function show(next) {
    if (next < 0 || next > turns) return;
    step = next;
    const where = step ? t("table.turn", { turn: step, turns }) : t("viewer.start");
    assign(slider, { "aria-valuetext": where }).value = String(step);
    onStep(step, where);
  }

  function play() {
    playing = new AbortController();
    labelPlayer("pause");
    const advance = () => {
      show((step + 1) % (turns + 1));
      if (step === turns) stop();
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

  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  const element = html(
    "div",
    { class: "transport" },
    player,
    slider,
    iconButton("previous", t("previous"), () => goTo(step - 1)),
    iconButton("next", t("next"), () => goTo(step + 1)),
  );
  return { element, goTo, stop };
}
