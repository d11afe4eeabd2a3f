import { CELL, drawCardStock, drawFace, onCell, picture } from "../board/art.js";
import { turned } from "../board/geometry.js";
import { assign, fill, html, svg } from "../core/dom.js";
import { describeCard } from "../texts/describe.js";
import { t } from "../texts/translate.js";

/** @import { Aim } from "./aim.js" */

/**
 * A card that turns by the custom property `--turn`, while its trees stay upright.
 * @param {Api.Card} card
 */
export function drawHandCard(card) {
  const faces = card.cells.flatMap((row, y) =>
    row.map((face, x) => onCell({ x, y }, svg("g", { class: "upright" }, drawFace(face)))),
  );
  const stock = drawCardStock({ x: 0, y: 0, width: 2, height: 3 });
  const centred = svg("g", { transform: `translate(${-CELL} ${-1.5 * CELL})` }, stock, faces);
  return picture("-162 -162 324 324", "hand-picture", svg("g", { class: "turnable" }, centred));
}

/**
 * The cards to choose from. Pressing the chosen one turns it.
 * @param {() => Aim | null} aim
 */
export function createHand(aim) {
  const element = html("div", { class: "hand", role: "group", "aria-label": t("table.hand") });
  /** @type {{card: Api.Card, slot: HTMLElement, degrees: number}[]} */
  let held = [];

  /** @param {Api.Card} card */
  function deal(card) {
    const onclick = () => {
      const current = aim();
      if (current?.card?.id === card.id) current.turn(1);
      else current?.pick(current.game.hand.findIndex(({ id }) => id === card.id));
    };
    const attributes = { type: "button", class: "hand-card", "data-card": card.id, onclick };
    return { card, slot: html("button", attributes, drawHandCard(card)), degrees: 0 };
  }

  /** @param {Aim} current */
  function show({ game, card: chosen, rotations, corner }) {
    if (game.hand.map(({ id }) => id).join() !== held.map(({ card }) => card.id).join()) {
      held = game.hand.map(deal);
      fill(
        element,
        held.map(({ slot }) => slot),
      );
    }
    for (const [index, entry] of held.entries()) {
      const rotation = rotations.get(entry.card.id) ?? 0;
      // The angle keeps counting past a full turn, so that the card always takes the short way.
      entry.degrees += ((((rotation - entry.degrees) % 360) + 540) % 360) - 180;
      const faces = describeCard(turned(entry.card.cells, rotation));
      const isChosen = entry.card.id === chosen?.id;
      assign(entry.slot, {
        "--turn": `${entry.degrees}deg`,
        "aria-pressed": isChosen,
        "aria-label": t("say.card", { number: index + 1, faces }),
      }).classList.toggle("away", isChosen && corner !== null);
    }
  }

  return { element, show };
}
