"""Starting, playing and reading games."""

from functools import partial
from typing import Annotated, NamedTuple

from fastapi import Depends, Query, Request, Response
from fastapi.requests import HTTPConnection
from fastapi.responses import PlainTextResponse

from citrusy.core.retries import Answer
from citrusy.drawing import draw_legal_moves, draw_preview
from citrusy.engine import Preview
from citrusy.errors import MOVE_CODES
from citrusy.features.access.callers import Caller, refuse_if_banned
from citrusy.features.access.guards import Anyone, SignedIn, admit_anyone, bearer_token
from citrusy.features.games import dealing, games, moves, views
from citrusy.features.games.answers import GameOptions, game_response, write_game
from citrusy.features.games.bodies import NewGame, Placement
from citrusy.features.games.dealing import Started
from citrusy.features.games.statements import FoundGame
from citrusy.http.addresses import address_of
from citrusy.http.dependencies import ContextDep, context_of
from citrusy.http.parameters import CursorOption, Format, Id, Limit
from citrusy.http.retries import OnceDep
from citrusy.http.routing import LOCATED, Guard, api_router, refuses

router = api_router("Games")

_MOVE_REFUSALS = refuses(
    "forbidden",
    "card_already_played",
    "game_finished",
    "stale_turn",
    "unsupported_rules",
    *MOVE_CODES,
)


class CallerAndGame(NamedTuple):
    """A missing game is refused only later, so that a wrong body is 422 on every route."""

    caller: Caller
    game: FoundGame | None


class _CallerAndGameGuard(Guard):
    async def __call__(self, request: HTTPConnection, id_: Id) -> CallerAndGame:  # type: ignore[override]
        context, token = context_of(request), bearer_token(request)
        caller, game = await games.find_with_caller(context, address_of(request), token, id_)
        refuse_if_banned(caller.player)
        return CallerAndGame(caller, game)


AtGame = Annotated[
    CallerAndGame, Depends(_CallerAndGameGuard(admit_anyone, "banned", optional=True))
]
Options = Annotated[GameOptions, Query()]


@router.post("/games/{id}/moves", response_model=views.Game, openapi_extra=_MOVE_REFUSALS)
async def place_card(request: Request, at: AtGame, body: Placement, options: Options) -> Response:
    """Place a card. The answer comes once the move is on disk.

    Sending the same move again changes nothing and gives the game as it is now, so a retry is
    always safe, even after the end.
    """
    context = context_of(request)
    game = await games.to_play(context, at.caller.player, at.game)
    game = await moves.place(context, at.caller, game, body.move(), body.turn)
    return game_response(await games.show(context, game), options)


@router.post(
    "/games",
    status_code=201,
    response_model=views.Game,
    responses={
        200: {"model": views.Game, "description": "The caller's game in that contest."},
        **LOCATED,
    },
    openapi_extra=refuses(
        "not_found", "contest_closed", "still_secret", "already_played", "idempotency_key_reused"
    ),
)
async def start_game(
    caller: Anyone, context: ContextDep, once: OnceDep, body: NewGame, options: Options
) -> Response:
    """Start a game. The modes `daily` and `challenge` need a token.

    A player has one game in each contest: asking again gives that game, with status 200.
    """

    def present(started: Started) -> Answer:
        status = 201 if started.is_new else 200
        location = f"/v1/games/{started.game.view.id}"
        content, media_type = write_game(started.game, options)
        return Answer(status, content.decode(), media_type, location)

    start = partial(dealing.start, context, caller, body.request())
    return await once.answer(caller.signature, start, present)


@router.get("/games")
async def list_games(
    caller: SignedIn,
    context: ContextDep,
    status: views.Status | None = None,
    limit: Limit = 25,
    cursor: CursorOption = None,
) -> views.GameList:
    """The caller's games in brief, newest first."""
    return await games.summaries(context, caller.player, status, limit, cursor)


@router.get("/games/{id}", response_model=views.Game)
async def get_game(caller: Anyone, context: ContextDep, id_: Id, options: Options) -> Response:
    """A game. Another player's is 404, unless its contest is final or it is a friend's."""
    return game_response(await games.get(context, caller.player, id_), options)


@router.get("/games/{id}/legal-moves", response_model=views.LegalMoves)
async def list_legal_moves(
    caller: Anyone,
    context: ContextDep,
    id_: Id,
    card: Annotated[int | None, Query(ge=1, le=18, description="Only this card's.")] = None,
    preview: Annotated[bool, Query(description="With what each move would do.")] = False,
    form: Format = "json",
) -> views.LegalMoves | Response:
    """Every legal move once, clashes too. Each can be posted back as it is."""
    as_text = form == "text"
    legal = await games.legal_moves(context, caller.player, id_, card, preview=preview or as_text)
    return PlainTextResponse(draw_legal_moves(legal.moves)) if as_text else legal


@router.post("/games/{id}/preview", response_model=Preview, openapi_extra=_MOVE_REFUSALS)
async def preview_move(
    at: AtGame, context: ContextDep, body: Placement, form: Format = "json"
) -> Preview | Response:
    """What a move would do, or why it is refused. Nothing is stored, and no card is drawn."""
    stored = await games.to_play(context, at.caller.player, at.game)
    preview = moves.preview(stored.game, body.move(), body.turn)
    return PlainTextResponse(draw_preview(preview)) if form == "text" else preview


@router.get("/games/{id}/positions")
async def list_positions(caller: Anyone, context: ContextDep, id_: Id) -> views.Positions:
    """The table at the start and after each move so far, for a replay viewer."""
    return await games.positions(context, caller.player, id_)


@router.get("/games/{id}/replay", openapi_extra=refuses("game_not_finished", "still_secret"))
async def get_replay(caller: Anyone, context: ContextDep, id_: Id) -> views.Replay:
    """A finished game as a self-contained file, once its seed is public."""
    return await games.replay(context, caller.player, id_)
