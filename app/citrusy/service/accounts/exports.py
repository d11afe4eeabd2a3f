"""All that is stored about a player, as a file for them to keep."""

from collections.abc import AsyncGenerator
from dataclasses import replace

from citrusy.clock import to_datetime
from citrusy.service.accounts import views
from citrusy.service.accounts.profiles import Profiles
from citrusy.service.action_log import SANCTIONS
from citrusy.service.callers import PlayerCaller
from citrusy.service.games.coaching import Coaching
from citrusy.service.games.games import Games
from citrusy.service.games.stored_game import StoredGame
from citrusy.service.identities.identities import identities_of
from citrusy.service.limits import Limits
from citrusy.service.reports.reports import as_filed
from citrusy.service.times import opening
from citrusy.settings import rates
from citrusy.store import accounts, action_log, blocks, contests, leagues, players, reports
from citrusy.store.driver.session import Database
from citrusy.store.players import Player

_BATCH = 50


class Exports:
    def __init__(
        self, db: Database, limits: Limits, profiles: Profiles, games: Games, coaching: Coaching
    ) -> None:
        self._db = db
        self._limits = limits
        self._profiles = profiles
        self._games = games
        self._coaching = coaching

    def own(self, caller: PlayerCaller) -> AsyncGenerator[views.Export]:
        self._limits.count_in_worker(rates.DOWNLOADS, caller.address)
        return self.parts(caller.player)

    async def parts(
        self, player: Player, *, open_contests: bool = True
    ) -> AsyncGenerator[views.Export]:
        """The export in parts, which differ only in their `games`."""
        export = await self._export_without_games(player)
        cursor = None
        while True:
            page, cursor = await self._games.history(player.id, None, _BATCH, cursor)
            if not open_contests:
                page = [each for each in page if each.contest is None or each.contest.final]
            yield replace(export, games=[await self._exported(stored) for stored in page])
            if cursor is None:
                return

    async def _export_without_games(self, player: Player) -> views.Export:
        tokens = await accounts.token_times(self._db, player.id)
        seats = await leagues.memberships_of(self._db, player.id)
        made = await contests.made_by(self._db, player.id)
        blocked = await blocks.of_player(self._db, player.id)
        return views.Export(
            player=await self._profiles.of(player),
            former_names=await players.former_names_of(self._db, player.id),
            banned_at=None if player.banned_at is None else to_datetime(player.banned_at),
            tokens=[views.ExportedToken(to_datetime(created_at)) for created_at in tokens],
            identities=await identities_of(self._db, player.id),
            leagues=[views.ExportedLeague(s.id, s.name, to_datetime(s.joined_at)) for s in seats],
            challenges=[
                views.ExportedChallenge(
                    each.id,
                    each.variant,
                    opening(each.opens_at, each.closes_at),
                    to_datetime(each.closes_at),
                )
                for each in made
            ],
            blocks=[views.ExportedBlock(b.id, to_datetime(b.created_at)) for b in blocked],
            reports=[as_filed(report) for report in await reports.made_by(self._db, player.id)],
            sanctions=[
                views.ExportedSanction(a.action, to_datetime(a.at), a.game_id, a.detail, a.reason)
                for a in await action_log.about(self._db, player.id)
                if a.action in SANCTIONS
            ],
            games=[],
        )

    async def _exported(self, stored: StoredGame) -> views.ExportedGame:
        moves = [made.move for made in stored.game.moves]
        analysis = await self._coaching.stored_analysis(stored)
        return views.ExportedGame(**stored.summary_fields(), moves=moves, analysis=analysis)
