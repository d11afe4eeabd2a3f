// What the player is asked between choosing a move and making it.

import { previewMove } from "../api/games.js";
import { drawSquirrel, emblem } from "../board/art.js";
import { createBoard } from "../board/board.js";
import { footprint, padded, samePoint } from "../board/geometry.js";
import { fill, html } from "../core/dom.js";
import { anySignal } from "../core/timing.js";
import { describePlace } from "../texts/describe.js";
import { t } from "../texts/translate.js";
import { ask } from "../widgets/dialog.js";
import { report } from "../widgets/notices.js";

/** @param {AbortSignal} signal */
export function askAboutSquirrel(signal) {
  const body = html("div", { class: "illustrated" }, emblem(drawSquirrel()), t("squirrel.text"));
  return ask({ title: t("squirrel.title"), body, yes: t("squirrel.yes") }, signal);
}

/**
 * Lets the player choose which trees get the pieces that do not go round. The server previews
 * each choice.
 * @param {Api.Game} game
 * @param {Api.Card} card
 * @param {Api.LegalMove} move
 * @param {Api.Preview} preview
 * @param {AbortSignal} signal
 * @returns {Promise<Api.Cell[] | null>} The cells to prefer, or null to think again.
 */
export async function askAboutContested(game, card, move, preview, signal) {
  const letters = new Map(
    preview.contested
      .flatMap(({ cells }) => cells)
      .map((cell, index) => [cell, "ABCDEF".charAt(index)]),
  );
  /** @param {Api.Cell} cell */
  const isServed = (cell) =>
    preview.events.some(
      (event) => samePoint(event, cell) && ["die_placed", "wheelbarrow_won"].includes(event.type),
    );
  const groups = preview.contested.map((group) => ({
    group,
    chosen: group.cells.filter(isServed),
  }));
  const preferred = () => groups.flatMap(({ chosen }) => chosen);

  const board = createBoard();
  board.show(game);
  board.camera.glideTo(padded(footprint(move), 0.35));
  const outcome = html("p", { class: "outcome", "aria-live": "polite" });
  /** @type {Map<Api.Cell, HTMLInputElement>} */
  const boxes = new Map();

  const previews = new Map([[nameOfChoice(preferred()), preview]]);
  const answered = new AbortController();

  /** Until the server has previewed a choice, the picture shows no dice and no score is promised. */
  function show() {
    const known = previews.get(nameOfChoice(preferred()));
    board.showHover({ card, at: move, events: known?.events ?? [], score: known?.score });
    board.showMarks(
      [...letters].map(([cell, label]) => ({ cell, label, chosen: preferred().includes(cell) })),
    );
    fill(outcome, known ? t("contested.outcome", { score: known.score }) : t("contested.unknown"));
  }

  /**
   * There are only so many pieces, so a new choice pushes the oldest out.
   * @param {Api.Cell[]} chosen
   * @param {Api.Cell} cell
   */
  async function choose(chosen, cell) {
    if (!chosen.includes(cell)) chosen.splice(0, chosen.length, ...chosen.slice(1), cell);
    const prefer = preferred();
    for (const [each, box] of boxes) box.checked = prefer.includes(each);
    show();
    if (previews.has(nameOfChoice(prefer))) return;
    const body = { ...withoutPreview(move), prefer };
    const answer = await previewMove(game.id, body, anySignal(signal, answered.signal));
    previews.set(nameOfChoice(prefer), answer);
    show();
  }

  const fieldsets = groups.map(({ group, chosen }, index) => {
    const options = group.cells.map((cell) => {
      const box = html("input", {
        type: group.available === 1 ? "radio" : "checkbox",
        name: `contested-${index}`,
        checked: chosen.includes(cell),
        onchange: () => choose(chosen, cell).catch(report),
      });
      boxes.set(cell, box);
      const place = html("span", { class: "unseen" }, `, ${describePlace(cell)}`);
      return html(
        "label",
        {},
        box,
        t("contested.tree", { letter: letters.get(cell) ?? "" }),
        place,
      );
    });
    const legend =
      group.kind === "wheelbarrow" || !group.fruit
        ? t("contested.wheelbarrow")
        : t("contested.dice", { count: group.available, fruit: t(group.fruit) });
    return html("fieldset", { class: "choices" }, html("legend", {}, legend), options);
  });

  show();
  const closeUp = html("div", { class: "grove-view close-up" }, board.element);
  const body = html("div", { class: "contested" }, closeUp, html("div", {}, fieldsets, outcome));
  const agreed = await ask({ title: t("contested.title"), body, yes: t("table.place") }, signal);
  answered.abort();
  return agreed ? preferred() : null;
}

/** @param {Api.Cell[]} cells */
const nameOfChoice = (cells) => cells.map(({ x, y }) => `${x},${y}`).join(" ");

/**
 * A legal move as the body of a request.
 * @param {Api.LegalMove} move
 */
export function withoutPreview({ turn, card, x, y, rotation, squirrel }) {
  return { turn, card, x, y, rotation, squirrel };
}
