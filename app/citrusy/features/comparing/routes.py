"""Results over time, a league's winners, and the caller's standings."""

from typing import Annotated

from fastapi import Query

from citrusy.features.access.guards import Anyone, SignedIn
from citrusy.features.comparing import results, standings, views, winners
from citrusy.http.dependencies import ContextDep
from citrusy.http.parameters import CursorOption, Id, LastDay, Limit, VariantOption
from citrusy.http.routing import api_router

router = api_router("Comparing")

FirstDay = Annotated[
    str | None, Query(alias="from", description="By default, the range has 30 days.")
]


@router.get("/players/me/standings")
async def get_standings(
    caller: SignedIn, context: ContextDep, variant: VariantOption = "classic"
) -> views.Standings:
    """The caller's streak and rating, and their place and the leaders in each of their leagues."""
    return await standings.of_player(context, caller.player, variant)


@router.get("/players/{id}/results")
async def list_player_results(
    caller: Anyone,
    context: ContextDep,
    id_: Id,
    first: FirstDay = None,
    last: LastDay = "today",
    variant: VariantOption = "classic",
) -> views.PlayerResults:
    """The games that count for a player's rating, over up to 366 days."""
    return await results.of_player(context, caller.player, id_, variant, first, last)


@router.get("/leagues/{id}/results")
async def list_league_results(
    caller: SignedIn,
    context: ContextDep,
    id_: Id,
    first: FirstDay = None,
    last: LastDay = "today",
    variant: VariantOption = "classic",
) -> views.LeagueResults:
    """The games that count for each member's rating, over up to 62 days."""
    return await results.of_league(context, caller.player, id_, variant, first, last)


@router.get("/leagues/{id}/winners")
async def list_league_winners(
    caller: SignedIn,
    context: ContextDep,
    id_: Id,
    variant: VariantOption = "classic",
    limit: Limit = 25,
    cursor: CursorOption = None,
) -> views.Winners:
    """Who won each final week and month by rating, among the members of that time."""
    return await winners.of_league(context, caller.player, id_, variant, limit, cursor)
