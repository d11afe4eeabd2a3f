"""What is known about a player: the public profile, and the player's own export."""

from collections.abc import AsyncGenerator
from dataclasses import replace
from datetime import date
from itertools import pairwise

from citrusy.clock import to_datetime
from citrusy.errors import NotFound
from citrusy.service import keys
from citrusy.service.calendar import ONE_DAY, Calendar
from citrusy.service.coaching import Coaching
from citrusy.service.games import Games
from citrusy.service.stored_game import StoredGame
from citrusy.service.views import players as views
from citrusy.store import contests, games, leagues, players
from citrusy.store.games import Result
from citrusy.store.players import Player
from citrusy.store.session import Database

_EXPORT_BATCH = 50


class Profiles:
    def __init__(self, db: Database, calendar: Calendar, games_: Games, coaching: Coaching) -> None:
        self._db = db
        self._calendar = calendar
        self._games = games_
        self._coaching = coaching

    async def public(self, player_id: str) -> views.Profile:
        player = (
            await self._db.first(players.BY_ID, id=player_id) if keys.is_id(player_id) else None
        )
        if player is None or player.banned_at is not None:
            raise NotFound("There is no such player. Check the id.")
        return await self.of(player)

    async def of(self, player: Player) -> views.Profile:
        results = await self._db.all(games.RESULTS_OF, player_id=player.id)
        today = self._calendar.today()
        stats = views.Stats(_stats(results, "classic", today), _stats(results, "recipes", today))
        return views.Profile(player.id, player.name, to_datetime(player.created_at), stats)

    async def export(self, player: Player) -> AsyncGenerator[views.Export]:
        """The export in parts, which differ only in their `games`."""
        export = await self._export_without_games(player)
        cursor = None
        while True:
            page, cursor = await self._games.history(player, None, _EXPORT_BATCH, cursor)
            yield replace(export, games=[await self._exported(stored) for stored in page])
            if cursor is None:
                return

    async def _export_without_games(self, player: Player) -> views.Export:
        tokens = await self._db.all(players.TOKEN_TIMES, player_id=player.id)
        seats = await self._db.all(leagues.SEATS_OF_PLAYER, player_id=player.id)
        made = await self._db.all(contests.MADE_BY, player_id=player.id)
        return views.Export(
            player=await self.of(player),
            banned_at=None if player.banned_at is None else to_datetime(player.banned_at),
            tokens=[views.ExportedToken(to_datetime(created_at)) for created_at in tokens],
            leagues=[views.ExportedLeague(s.id, s.name, to_datetime(s.joined_at)) for s in seats],
            challenges=[
                views.ExportedChallenge(
                    each.id, each.variant, to_datetime(each.opens_at), to_datetime(each.closes_at)
                )
                for each in made
            ],
            games=[],
        )

    async def _exported(self, stored: StoredGame) -> views.ExportedGame:
        moves = [made.move for made in stored.game.moves]
        analysis = await self._coaching.stored_analysis(stored)
        return views.ExportedGame(**stored.summary_fields(), moves=moves, analysis=analysis)


def _stats(results: list[Result], variant: str, today: date) -> views.VariantStats:
    scores = {
        date.fromisoformat(r.date): r.score for r in results if r.date and r.variant == variant
    }
    if not scores:
        return views.VariantStats(played=0, best=None, average=None, streak=0, longest_streak=0)
    days = sorted(scores)
    runs = [1]
    for earlier, later in pairwise(days):
        if later - earlier == ONE_DAY:
            runs[-1] += 1
        else:
            runs.append(1)
    return views.VariantStats(
        played=len(scores),
        best=max(scores.values()),
        average=round(sum(scores.values()) / len(scores), 2),
        streak=runs[-1] if today - days[-1] <= ONE_DAY else 0,
        longest_streak=max(runs),
    )
