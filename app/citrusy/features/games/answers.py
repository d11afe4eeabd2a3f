"""A game as JSON or as text, with or without its legal moves."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Literal

from fastapi import Query, Response
from pydantic import BaseModel, TypeAdapter

from citrusy.drawing import draw_game, draw_legal_moves
from citrusy.engine import Contested, Event, Game, LegalMove
from citrusy.engine.game import outlooks_of
from citrusy.engine.views import CHANGES_KEPT, Change
from citrusy.features.games import views
from citrusy.features.games.stored_game import ShownGame
from citrusy.http.parameters import Format

_GAME = TypeAdapter(views.Game)
_EVENT = TypeAdapter(Event)
_CONTESTED = TypeAdapter(tuple[Contested, ...])


Include = Annotated[
    Literal["legal_moves"] | None,
    Query(description="Fills the game's `legal_moves`, with previews."),
]


class GameOptions(BaseModel):
    include: Include = None
    form: Format = "json"


def game_response(shown: ShownGame, options: GameOptions) -> Response:
    content, media_type = write_game(shown, options)
    return Response(content, media_type=media_type)


def write_game(shown: ShownGame, options: GameOptions) -> tuple[bytes, str]:
    """The body of an answer, and its media type."""
    if options.form == "text":
        moves = shown.game.legal_moves(preview=True) if options.include else ()
        return _as_text(shown, moves).encode(), "text/plain"
    json = _GAME.dump_json(shown.view)
    if options.include:
        write = _opening_moves_json if len(shown.game.moves) < 2 else legal_moves_json
        # No user's text can match, since a quote in a JSON string has a backslash before it.
        json = json.replace(b'"legal_moves":null', b'"legal_moves":' + write(shown.game))
    return json, "application/json"


def _as_text(shown: ShownGame, legal_moves: Sequence[LegalMove]) -> str:
    view, game = shown
    notes = [f"Game {view.id}: {view.mode}{f' {view.date}' if view.date else ''}"]
    notes[0] += ", ranked" if view.ranked else ", unranked"
    if view.seed:
        notes.append(f"Seed: {view.seed}")
    if view.standing:
        verb = "Rank" if view.ranked else "It would have had rank"
        notes.append(f"{verb} {view.standing.rank} of {view.standing.players}")
    text = draw_game(game, notes=notes)
    return f"{text}\n{draw_legal_moves(legal_moves)}" if legal_moves else text


def legal_moves_json(game: Game) -> bytes:
    """What pydantic would write for `game.legal_moves(preview=True)`. Building those objects and
    writing them would cost as much as all the rest of a move."""
    turn = game.turn
    moves = [
        f'{{"turn":{turn},"card":{card},"x":{x},"y":{y},"rotation":{rotation},'
        f'"squirrel":{"true" if squirrel else "false"},'
        f'"preview":{{"score":{score},"events":[{",".join(map(_events_json, changes))}],'
        f'"contested":{_CONTESTED.dump_json(contested).decode() if contested else "[]"}}},'
        '"prefer":[]}'
        for (card, x, y, rotation, squirrel), score, changes, contested in outlooks_of(game)
    ]
    return f"[{','.join(moves)}]".encode()


# All the players of one deal see the same first turn, and most see one of the same few next.
_opening_moves_json = lru_cache(maxsize=32)(legal_moves_json)


@lru_cache(maxsize=CHANGES_KEPT)
def _events_json(change: Change) -> str:
    return b",".join(map(_EVENT.dump_json, change.events)).decode()
