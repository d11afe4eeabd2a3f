// What the table shows beside the grove: the score, the supply and the recipes.

import { emblem, picture, symbol } from "../board/art.js";
import { html, svg } from "../core/dom.js";
import { formatNumber, recipeTexts, t } from "../texts/translate.js";

/** @param {Api.Game} game */
export function drawScore({ score, target, turn, moves, hand, pile }) {
  const turns = moves.length + hand.length + pile;
  const beads = Array.from({ length: turns }, (_, index) =>
    html("i", { class: index < moves.length ? "done" : index === moves.length && "now" }),
  );
  return [
    html(
      "p",
      { class: "score" },
      html("strong", { "data-score": score }, formatNumber(score)),
      html(
        "span",
        {},
        target === null ? t("points", { count: score }) : t("table.beat", { target }),
      ),
    ),
    html(
      "p",
      { class: "progress" },
      html("span", {}, t("table.turn", { turn: turn ?? turns, turns })),
      html("span", { class: "beads" }, beads),
    ),
  ];
}

/**
 * @param {Api.Supply} supply
 * @param {number} pile
 */
export function drawSupply(supply, pile) {
  /**
   * @param {SVGElement} art
   * @param {string} name
   * @param {number} count
   */
  const item = (art, name, count) =>
    html(
      "li",
      { class: count === 0 && "spent", title: name },
      art,
      html("span", { class: "unseen" }, `${name}: `),
      count,
    );
  const dice = /** @type {const} */ (["orange", "lemon", "lime"]).map((fruit) => {
    const die = svg("g", { class: fruit }, symbol("die"), symbol(fruit, 0, -1, 1.05));
    return item(picture("-38 -37 76 76", "emblem", die), t(`supply.${fruit}`), supply[fruit]);
  });
  return html(
    "ul",
    { class: "supply", "aria-label": t("supply") },
    dice,
    item(emblem(symbol("wheelbarrow", 0, -12, 1.1)), t("wheelbarrow"), supply.wheelbarrow),
    item(emblem(symbol("squirrel", 0, 0, 1.2)), t("squirrel"), supply.squirrel),
    item(emblem(symbol("pile")), t("supply.pile"), pile),
  );
}

/**
 * Each recipe with the points that it earns so far.
 * @param {readonly Api.Recipe[]} recipes
 * @param {Set<string>} [folded] The keys of those that the player has folded away. It is kept up to
 *   date, so that they stay so when they are drawn again.
 */
export function drawRecipes(recipes, folded = new Set()) {
  if (recipes.length === 0) return null;
  const items = recipes.map((recipe) => {
    const { name, text } = recipeTexts(recipe);
    const points = html("b", {}, t("recipe.points", { count: recipe.points }));
    const summary = html("summary", { "data-key": recipe.key }, html("strong", {}, name), points);
    const details = html(
      "details",
      { open: !folded.has(recipe.key) },
      summary,
      html("p", {}, text),
    );
    details.addEventListener("toggle", () => folded[details.open ? "delete" : "add"](recipe.key));
    return html("li", { class: recipe.points > 0 && "earning" }, details);
  });
  return html("ul", { class: "recipes", "aria-label": t("variant.recipes") }, items);
}

/**
 * How near the score is to winning a game of recipes.
 * @param {Api.Game} game
 */
export function drawGoal({ score, target }) {
  if (target === null) return null;
  const share = Math.max(0, Math.min(1, score / (target + 1)));
  return html("div", { class: share === 1 ? "goal reached" : "goal", "--share": share });
}
