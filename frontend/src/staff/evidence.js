// What weighing found about a player: whether they seem to have known the pile.

import { html } from "../game/core/dom.js";
import { remark } from "../game/widgets/controls.js";
import { folded, table } from "./parts.js";
import { linePlot, logarithmicScale } from "./plots.js";
import { contestText, counted, evidenceText } from "./wording.js";

const FLAG_AT = 100_000;

const FLAG_MEANING =
  "A flag means that the cards this player drew suited their earlier moves far more often than " +
  "chance allows, as if they knew the pile; it is not proof, since an honest player is this " +
  "lucky up to once in 100,000 games, and it changes nothing by itself.";

const PASSED =
  "The total has passed the line at which a flag is raised. No flag is open: once one is closed, " +
  "only new games can raise another.";
const STAYED_LOW = "There is no open flag. An honest player’s total stays low.";

/** @param {Staff.PlayerFile} player */
export function drawEvidence({ foresight, weighed_games: games }) {
  if (games.length === 0) {
    return remark(
      "No game has been weighed. That is done for reported players and for the top of each day, " +
        "once a game’s day or challenge is over.",
    );
  }
  const series = [
    { name: "Running total", values: games.map(({ total }) => total) },
    { name: "One game", values: games.map(({ evidence }) => evidence), dotsOnly: true },
  ];
  const summary = `The evidence is ${evidenceText(foresight.evidence)} after ${counted(foresight.games, "game")}.`;
  const plot = linePlot({
    title: "The evidence, game by game",
    labels: games.map((_, index) => `Game ${index + 1}`),
    series,
    scale: logarithmicScale(series, FLAG_AT, evidenceText),
    limit: { name: `Flagged at ${evidenceText(FLAG_AT)}`, value: FLAG_AT },
  });
  const numbers = table(games, {
    Game: contestText,
    Evidence: ({ evidence }) => evidenceText(evidence),
    "Running total": ({ total }) => evidenceText(total),
  });
  return html(
    "div",
    { class: "stack evidence" },
    html("p", {}, summary, foresight.flagged && ` ${FLAG_MEANING}`),
    plot,
    !foresight.flagged && remark(games.some(({ total }) => total >= FLAG_AT) ? PASSED : STAYED_LOW),
    folded("The numbers", numbers),
  );
}
