"""Hints and analyses."""

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse

from citrusy.drawing import draw_hint
from citrusy.features.access.guards import Anyone
from citrusy.features.coaching import coaching, views
from citrusy.http.dependencies import ContextDep, unless_hung_up
from citrusy.http.parameters import Format, Id
from citrusy.http.routing import api_router, refuses

router = api_router("Games")


@router.get(
    "/games/{id}/hint",
    response_model=views.Hint,
    openapi_extra=refuses("hint_not_allowed", "game_finished"),
)
async def get_hint(
    request: Request, caller: Anyone, context: ContextDep, id_: Id, form: Format = "json"
) -> views.Hint | Response:
    """A good move, chosen from what the player can see. Not in contest games."""
    hint = await unless_hung_up(request, coaching.hint(context, caller, id_))
    return PlainTextResponse(draw_hint(hint.move)) if form == "text" else hint


@router.get("/games/{id}/analysis", openapi_extra=refuses("game_not_finished", "still_secret"))
async def get_analysis(
    request: Request, caller: Anyone, context: ContextDep, id_: Id
) -> views.Analysis:
    """What each turn of a finished game cost. The first request takes a few seconds."""
    return await unless_hung_up(request, coaching.analysis(context, caller, id_))
