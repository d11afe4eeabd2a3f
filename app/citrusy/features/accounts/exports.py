"""All that is stored about a player, as a file for them to keep."""

import asyncio
from collections.abc import AsyncGenerator
from dataclasses import replace

from citrusy.clock import to_datetime
from citrusy.core.context import Context, per_worker
from citrusy.core.times import opening
from citrusy.features.access import statements as token_rows
from citrusy.features.access.callers import PlayerCaller
from citrusy.features.accounts import profiles, views
from citrusy.features.blocks import statements as block_rows
from citrusy.features.challenges import statements as challenge_rows
from citrusy.features.coaching import coaching
from citrusy.features.games import games
from citrusy.features.games.stored_game import StoredGame
from citrusy.features.identities.identities import identities_of
from citrusy.features.leagues import statements as league_rows
from citrusy.features.players import statements as player_rows
from citrusy.features.players.statements import Player
from citrusy.features.reports import statements as report_rows
from citrusy.features.reports.reports import as_filed
from citrusy.features.staff import statements as staff_rows
from citrusy.features.staff.action_log import SANCTIONS
from citrusy.settings import rates

FILENAME = "citrusy-export.json"

_BATCH = 10


def own(context: Context, caller: PlayerCaller) -> AsyncGenerator[views.Export]:
    context.limits.count_in_worker(rates.DOWNLOADS, caller.address)
    return parts(context, caller.player)


async def parts(
    context: Context, player: Player, *, open_contests: bool = True
) -> AsyncGenerator[views.Export]:
    """The export in parts, which differ only in their `games`."""
    async with _one_at_a_time(context):
        export = await _export_without_games(context, player)
    cursor = None
    while True:
        async with _one_at_a_time(context):
            page, cursor = await games.history(context, player.id, None, _BATCH, cursor)
            if not open_contests:
                page = [each for each in page if each.contest is None or each.contest.final]
            exported = [await _exported(context, stored) for stored in page]
        yield replace(export, games=exported)
        if cursor is None:
            return


@per_worker
def _one_at_a_time(_: Context) -> asyncio.Lock:
    """However many exports are open, a request waits for the work on one game or page at most."""
    return asyncio.Lock()


async def _export_without_games(context: Context, player: Player) -> views.Export:
    tokens = await token_rows.token_times(context.db, player.id)
    seats = await league_rows.memberships_of(context.db, player.id)
    made = await challenge_rows.made_by(context.db, player.id)
    blocked = await block_rows.of_player(context.db, player.id)
    return views.Export(
        player=await profiles.of(context, player),
        former_names=await player_rows.former_names_of(context.db, player.id),
        banned_at=None if player.banned_at is None else to_datetime(player.banned_at),
        tokens=[views.ExportedToken(to_datetime(created_at)) for created_at in tokens],
        identities=await identities_of(context.db, player.id),
        leagues=[views.ExportedLeague(s.id, s.name, to_datetime(s.joined_at)) for s in seats],
        former_leagues=[
            views.FormerLeague(stay.league_id, *map(to_datetime, (stay.joined_at, stay.left_at)))
            for stay in await league_rows.stays_of(context.db, player.id)
        ],
        challenges=[
            views.ExportedChallenge(
                each.id,
                each.variant,
                opening(each.opens_at, each.closes_at),
                to_datetime(each.closes_at),
            )
            for each in made
        ],
        blocks=[views.ExportedBlock(b.player.id, to_datetime(b.created_at)) for b in blocked],
        reports=[as_filed(report) for report in await report_rows.made_by(context.db, player.id)],
        sanctions=[
            views.ExportedSanction(a.action, to_datetime(a.at), a.game_id, a.detail, a.reason)
            for a in await staff_rows.actions_about(context.db, player.id)
            if a.action in SANCTIONS
        ],
        games=[],
    )


async def _exported(context: Context, stored: StoredGame) -> views.ExportedGame:
    await asyncio.sleep(0)  # SQLite's reads never give way to a request by themselves
    moves = [made.move for made in stored.game.moves]
    analysis = await coaching.analysis_if_stored(context, stored)
    return views.ExportedGame(**vars(stored.summary()), moves=moves, analysis=analysis)
