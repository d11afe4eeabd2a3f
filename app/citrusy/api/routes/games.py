"""Starting, playing and reviewing games."""

from typing import Annotated

from fastapi import Query, Response
from fastapi.responses import PlainTextResponse

from citrusy.api.bodies import NewGame, Placement
from citrusy.api.calls import Call, PlayerCall
from citrusy.api.parameters import CursorOption, Format, Id, Include, Limit
from citrusy.api.problems import MOVE_CODES
from citrusy.api.routing import api_router, refuses
from citrusy.api.text import game_text
from citrusy.drawing import draw_legal_moves
from citrusy.engine import Preview
from citrusy.service import limits
from citrusy.service.access import signed_in
from citrusy.service.stored_game import StoredGame, positions
from citrusy.service.views import games as views
from citrusy.store.games import GameRow

router = api_router("Games")

_MOVE_REFUSALS = refuses(
    "forbidden", "card_already_played", "game_finished", "stale_turn", *MOVE_CODES
)


@router.post("/games/{id}/moves", response_model=views.Game, openapi_extra=_MOVE_REFUSALS)
async def place_card(
    call: Call, id_: Id, body: Placement, include: Include = None, form: Format = "json"
) -> views.Game | Response:
    """Place a card. The answer comes once the move is on disk.

    Sending the same move again changes nothing and gives the game as it is now, so a retry is
    always safe, even after the end.
    """
    stored = await call.service.moves.place(call.player, id_, body.move(), body.turn)
    return await _game(call, stored, include, form)


@router.post(
    "/games",
    status_code=201,
    response_model=views.Game,
    responses={200: {"model": views.Game, "description": "The caller's game in that contest."}},
    openapi_extra=refuses("not_found", "contest_closed", "still_secret"),
)
async def start_game(
    call: Call, body: NewGame, include: Include = None, form: Format = "json"
) -> views.Game | Response:
    """Start a game. The modes `daily` and `challenge` need a token.

    A player has one game in each contest: asking again gives that game, with status 200.
    """
    call.count(limits.CREATIONS_BY_ADDRESS, limits.CREATIONS_BY_PLAYER)
    row, is_new = await _deal(call, body)
    call.created(f"/v1/games/{row.id}", just_now=is_new)
    return await _game(call, await call.service.games.load(row), include, form)


@router.get("/games")
async def list_games(
    call: PlayerCall,
    status: views.Status | None = None,
    limit: Limit = 25,
    cursor: CursorOption = None,
) -> views.GameList:
    """The caller's games in brief, newest first."""
    page, following = await call.service.games.history(call.player, status, limit, cursor)
    return views.GameList([views.GameSummary(**each.summary_fields()) for each in page], following)


@router.get("/games/{id}", response_model=views.Game)
async def get_game(
    call: Call, id_: Id, include: Include = None, form: Format = "json"
) -> views.Game | Response:
    """A game. Another player's is 404, unless it is ranked and its contest is final."""
    return await _game(call, await call.service.games.to_read(call.player, id_), include, form)


@router.get("/games/{id}/legal-moves", response_model=views.LegalMoves)
async def list_legal_moves(
    call: Call,
    id_: Id,
    card: Annotated[int | None, Query(ge=1, le=18, description="Only this card's.")] = None,
    preview: Annotated[bool, Query(description="With what each move would do.")] = False,
    form: Format = "json",
) -> views.LegalMoves | Response:
    """Every legal move once, clashes too. Each can be posted back as it is."""
    game = (await call.service.games.to_read(call.player, id_)).game
    moves = game.legal_moves(preview=preview or form == "text")
    moves = tuple([move for move in moves if card in (None, move.card)])
    if form == "text":
        return PlainTextResponse(draw_legal_moves(moves))
    return views.LegalMoves(game.turn, moves)


@router.post("/games/{id}/preview", openapi_extra=_MOVE_REFUSALS)
async def preview_move(call: Call, id_: Id, body: Placement) -> Preview:
    """What a move would do, or why it is refused. Nothing is stored or drawn."""
    return await call.service.moves.preview(call.player, id_, body.move(), body.turn)


@router.get("/games/{id}/positions")
async def list_positions(call: Call, id_: Id) -> views.Positions:
    """The table at the start and after each move so far, for a replay viewer."""
    return views.Positions(positions((await call.service.games.to_read(call.player, id_)).game))


@router.get("/games/{id}/replay", openapi_extra=refuses("game_not_finished", "still_secret"))
async def get_replay(call: Call, id_: Id) -> views.Replay:
    """A finished game as a self-contained file, once its seed is public."""
    return (await call.service.games.to_read(call.player, id_)).replay()


@router.get("/games/{id}/hint", openapi_extra=refuses("hint_not_allowed", "game_finished"))
async def get_hint(call: Call, id_: Id) -> views.Hint:
    """A good move, chosen from what the player can see. Not in contest games."""
    stored = await call.service.games.to_read(call.player, id_)
    call.count(limits.SOLVING_BY_ADDRESS, limits.SOLVING_BY_PLAYER, stand_in=id_)
    return await call.service.coaching.hint(stored)


@router.get("/games/{id}/analysis", openapi_extra=refuses("game_not_finished"))
async def get_analysis(call: Call, id_: Id) -> views.Analysis:
    """What each turn of a finished game cost. The first request takes a few seconds."""
    stored = await call.service.games.to_read(call.player, id_)
    call.count(limits.SOLVING_BY_ADDRESS, limits.SOLVING_BY_PLAYER, stand_in=id_)
    return await call.service.coaching.analysis(stored)


async def _deal(call: Call, body: NewGame) -> tuple[GameRow, bool]:
    service = call.service
    if body.mode == "free":
        return await service.dealing.free(call.player, body.variant, body.seed), True
    competitor = None if body.mode == "practice" else signed_in(call.player)
    if body.challenge_id is not None:
        contest = await service.contests.challenge(body.challenge_id)
    else:
        day = service.calendar.read_date("today" if body.date is None else body.date)
        contest = await service.contests.day(day, body.variant)
    if competitor:
        return await service.dealing.ranked(competitor, contest)
    return await service.dealing.practice(call.player, contest), True


async def _game(
    call: Call, stored: StoredGame, include: Include, form: Format
) -> views.Game | Response:
    view = stored.view(await call.service.games.standing(stored), legal_moves=include is not None)
    return PlainTextResponse(game_text(stored.game, view)) if form == "text" else view
