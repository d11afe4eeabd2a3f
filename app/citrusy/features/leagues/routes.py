"""Private leagues. To anyone but a member or staff, a league is 404."""

from functools import partial
from typing import Annotated

from fastapi import Path, Response
from pydantic import Field

from citrusy.features.access.guards import Anyone, SignedIn
from citrusy.features.leagues import leagues, views
from citrusy.http.bodies import Body, example
from citrusy.http.dependencies import ContextDep
from citrusy.http.parameters import CursorOption, Id, Limit
from citrusy.http.retries import OnceDep, json_answer
from citrusy.http.routing import LOCATED, api_router, refuses

router = api_router("Leagues")

_OWNER_ONLY = refuses("forbidden")


class NewLeague(Body):
    model_config = example(name="The Grove")

    name: str = Field(description="2 to 40 characters, in any script.")


class LeagueChanges(Body):
    model_config = example(name="The Orchard")

    name: str | None = Field(None, description="2 to 40 characters, in any script.")


class Invitation(Body):
    model_config = example(invite_code="XXXXX-XXXXX")

    invite_code: str = Field(description="The code, or the whole invite link.")


@router.post(
    "/leagues",
    status_code=201,
    response_model=views.League,
    responses=LOCATED,
    openapi_extra=refuses("limit_reached", "name_not_allowed", "idempotency_key_reused"),
)
async def create_league(
    caller: SignedIn, context: ContextDep, once: OnceDep, body: NewLeague
) -> Response:
    """Found a league. Its boards are at `/v1/leaderboards/{period}?league={id}`."""
    return await once.answer(
        caller.signature,
        partial(leagues.create, context, caller, body.name),
        lambda league: json_answer(league, 201, f"/v1/leagues/{league.id}"),
    )


@router.get("/leagues")
async def list_leagues(
    caller: SignedIn, context: ContextDep, limit: Limit = 25, cursor: CursorOption = None
) -> views.LeagueList:
    """The caller's leagues, newest first."""
    return await leagues.of_player(context, caller.player, limit, cursor)


@router.post(
    "/leagues/join",
    openapi_extra=refuses("invalid_code", "league_full", "limit_reached", "blocked"),
)
async def join_league(caller: SignedIn, context: ContextDep, body: Invitation) -> views.League:
    """Join by invite code. Joining twice changes nothing."""
    return await leagues.join(context, caller, body.invite_code)


@router.post("/leagues/preview", openapi_extra=refuses("invalid_code"))
async def preview_league(
    caller: Anyone, context: ContextDep, body: Invitation
) -> views.LeaguePreview:
    """Which league an invite code leads to, without joining it. A wrong code counts as a guess."""
    return await leagues.preview(context, caller, body.invite_code)


@router.get("/leagues/{id}")
async def get_league(caller: SignedIn, context: ContextDep, id_: Id) -> views.League:
    """A league and its members."""
    return await leagues.get(context, caller.player, id_)


@router.patch("/leagues/{id}", openapi_extra=refuses("forbidden", "name_not_allowed"))
async def update_league(
    caller: SignedIn, context: ContextDep, id_: Id, body: LeagueChanges
) -> views.League:
    """Rename a league, as its owner."""
    return await leagues.rename(context, caller, id_, body.name)


@router.delete("/leagues/{id}", status_code=204, openapi_extra=_OWNER_ONLY)
async def delete_league(caller: SignedIn, context: ContextDep, id_: Id) -> None:
    """End a league, as its owner."""
    await leagues.end(context, caller, id_)


@router.post(
    "/leagues/{id}/invite-code",
    response_model=views.League,
    openapi_extra=refuses("forbidden", "idempotency_key_reused"),
)
async def replace_invite_code(
    caller: SignedIn, context: ContextDep, once: OnceDep, id_: Id
) -> Response:
    """A new invite code, for the owner. The old one stops working."""
    return await once.answer(
        caller.signature, partial(leagues.replace_invite_code, context, caller, id_)
    )


@router.delete("/leagues/{id}/members/{player_id}", status_code=204, openapi_extra=_OWNER_ONLY)
async def remove_member(
    caller: SignedIn,
    context: ContextDep,
    id_: Id,
    player_id: Annotated[str, Path(description="An id, or `me`.")],
) -> None:
    """Leave, or remove a member as the owner. If the owner leaves, the oldest member owns it."""
    await leagues.remove_member(context, caller, id_, player_id)
