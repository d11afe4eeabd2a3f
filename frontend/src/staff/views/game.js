// One game of a final contest, for a player who has written in about it.

import { createBoard } from "../../game/board/board.js";
import { padded } from "../../game/board/geometry.js";
import { extent } from "../../game/board/grove.js";
import { surveyGrove } from "../../game/board/survey.js";
import { html } from "../../game/core/dom.js";
import { formatTime } from "../../game/texts/translate.js";
import { panel, remark } from "../../game/widgets/controls.js";
import { playerLink, screen, table } from "../parts.js";
import { admin } from "../session.js";
import { contestText, outcomeText } from "../wording.js";

/** @type {import("../../game/core/router.js").View} */
export async function gameView({ id, signal }) {
  const game = await admin("get", "/v1/admin/games/{id}", { path: { id }, signal });
  const board = createBoard();
  board.show(game);
  board.camera.glideTo(padded(extent(game), 0.45));
  const survey = html("div", { class: "unseen" }, surveyGrove(game.grove));
  const times = [
    `Started ${formatTime(game.started_at)}.`,
    game.finished_at && `Finished ${formatTime(game.finished_at)}.`,
    game.ranked_until && `The deadline was ${formatTime(game.ranked_until)}.`,
  ];
  const moves = table(
    game.moves,
    {
      Turn: ({ turn }) => turn,
      Card: ({ card }) => card,
      Place: ({ x, y, rotation, squirrel }) =>
        `${x}, ${y}, turned by ${rotation}°${squirrel ? ", with the squirrel" : ""}`,
      Score: ({ score }) => score,
    },
    "No card was placed.",
  );
  return screen(
    contestText(game),
    html("p", {}, game.player && [playerLink(game.player), ": "], outcomeText(game)),
    remark(times.filter(Boolean).join(" "), " Id: ", html("code", {}, game.id)),
    html("div", { class: "grove-view" }, board.element, survey),
    panel("Moves", moves),
  );
}
