"""Challenges, and their boards."""

from functools import partial
from typing import Annotated

from fastapi import Query, Request, Response
from pydantic import Field

from citrusy.engine import Variant
from citrusy.features.access.guards import ANYONE, Anyone, SignedIn
from citrusy.features.boards import leaderboards
from citrusy.features.boards.answers import (
    EVENT_STREAM,
    NOT_MODIFIED,
    LeagueOption,
    PageOptions,
    board_events,
    board_page,
)
from citrusy.features.boards.views import Distribution, Leaderboard
from citrusy.features.challenges import challenges
from citrusy.features.challenges.views import Challenge, ChallengeList
from citrusy.features.contests.statements import LONGEST_CHALLENGE_HOURS
from citrusy.features.days.views import ParLine
from citrusy.http.bodies import Body, example
from citrusy.http.dependencies import ContextDep, unless_hung_up
from citrusy.http.parameters import CursorOption, Id, Limit
from citrusy.http.retries import OnceDep, json_answer
from citrusy.http.routing import LOCATED, api_router, refuses

router = api_router("Contests")
boards_router = api_router("Leaderboards")


class NewChallenge(Body):
    model_config = example(variant="classic", hours=24)

    variant: Variant = "classic"
    hours: int = Field(
        168, ge=1, le=LONGEST_CHALLENGE_HOURS, description="How long a game may be started."
    )


@router.post(
    "/challenges",
    status_code=201,
    response_model=Challenge,
    responses=LOCATED,
    openapi_extra=refuses("limit_reached", "idempotency_key_reused"),
)
async def create_challenge(
    request: Request, caller: SignedIn, context: ContextDep, once: OnceDep, body: NewChallenge
) -> Response:
    """Make a private contest. The browser client opens it at `/c/{id}`."""
    create = partial(challenges.create, context, caller, body.variant, body.hours)
    return await once.answer(
        caller.signature,
        lambda retry: unless_hung_up(request, create(retry)),
        lambda challenge: json_answer(challenge, 201, f"/v1/challenges/{challenge.id}"),
    )


@router.get("/challenges")
async def list_challenges(
    caller: SignedIn, context: ContextDep, limit: Limit = 25, cursor: CursorOption = None
) -> ChallengeList:
    """The challenges that the caller made or played, newest first."""
    return await challenges.of_player(context, caller.player, limit, cursor)


@router.get("/challenges/{id}")
async def get_challenge(caller: Anyone, context: ContextDep, id_: Id) -> Challenge:
    """A challenge, with the caller's game in it."""
    return await challenges.get(context, caller.player, id_)


@router.get("/challenges/{id}/par", dependencies=[ANYONE], openapi_extra=refuses("still_secret"))
async def get_challenge_par(context: ContextDep, id_: Id) -> ParLine:
    """A final challenge's best line. It is `unavailable` while it is being computed."""
    return await challenges.par_line(context, id_)


@boards_router.get(
    "/challenges/{id}/leaderboard", response_model=Leaderboard, responses=NOT_MODIFIED
)
async def get_challenge_leaderboard(
    request: Request,
    caller: Anyone,
    context: ContextDep,
    id_: Id,
    options: Annotated[PageOptions, Query()],
) -> Response:
    """A page of a challenge's board."""
    board = await leaderboards.of_challenge(context, id_)
    return await board_page(request, context, caller, board, options)


@boards_router.get("/challenges/{id}/leaderboard/distribution")
async def get_challenge_distribution(
    caller: Anyone, context: ContextDep, id_: Id, league: LeagueOption = None
) -> Distribution:
    """How many of a challenge's players have each score."""
    board = await leaderboards.of_challenge(context, id_)
    return await leaderboards.distribution(context, board, caller.player, league)


@boards_router.get(
    "/challenges/{id}/leaderboard/events", response_class=Response, responses=EVENT_STREAM
)
async def watch_challenge_leaderboard(caller: Anyone, context: ContextDep, id_: Id) -> Response:
    """A challenge's top page: at once, and after each change, at most once a second."""
    return board_events(context, caller, partial(leaderboards.of_challenge, context, id_))
