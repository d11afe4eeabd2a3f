"""What is told of days and challenges, before they are final and after."""

from datetime import date
from operator import attrgetter
from typing import Any

from citrusy.clock import Clock, to_datetime
from citrusy.engine import Variant
from citrusy.errors import InvalidRequest, StillSecret, Unavailable
from citrusy.service import cursors, keys
from citrusy.service.calendar import Calendar
from citrusy.service.contests import Contests
from citrusy.service.games import Games
from citrusy.service.par import Par
from citrusy.service.stored_game import positions
from citrusy.service.views import contests as views
from citrusy.service.views.boards import PlayerRef
from citrusy.solver.lines import as_legal_move
from citrusy.store import boards, contests, games, players
from citrusy.store.contests import Contest
from citrusy.store.players import Player
from citrusy.store.session import Database

MAX_CALENDAR_DAYS = 62
_PAR_RETRY_SECONDS = 5


def commitment(contest: Contest) -> str:
    return keys.digest(contest.seed).hex()


def require_final(contest: Contest) -> None:
    if not contest.final:
        final_at = to_datetime(contest.final_at)
        raise StillSecret(f"This is secret until the contest is final, at {final_at:%F %R} UTC.")


class ContestReports:
    def __init__(
        self,
        db: Database,
        clock: Clock,
        calendar: Calendar,
        contests_: Contests,
        games_: Games,
        par: Par,
    ) -> None:
        self._db = db
        self._clock = clock
        self._calendar = calendar
        self._contests = contests_
        self._games = games_
        self._par = par

    async def day(self, player: Player | None, contest: Contest) -> views.Day:
        return await self._day(player, await self._with_par_wanted(contest))

    async def days(
        self, player: Player | None, first: date | None, last: date, variant: Variant
    ) -> views.Days:
        """Oldest first. Without `first`, it goes as far back as a calendar may."""
        start = first.toordinal() if first else last.toordinal() - MAX_CALENDAR_DAYS + 1
        if not 0 <= last.toordinal() - start < MAX_CALENDAR_DAYS:
            message = f"Give 1 to {MAX_CALENDAR_DAYS} days, with `from` no later than `to`."
            raise InvalidRequest("from", message, "range")
        days = []
        for ordinal in range(max(start, 1), last.toordinal() + 1):
            if self._calendar.exists(day := date.fromordinal(ordinal)):
                contest = await self._contests.refreshed(await self._contests.day(day, variant))
                days.append(await self._day(player, contest))
        return views.Days(days)

    async def challenge(self, player: Player | None, contest: Contest) -> views.Challenge:
        return await self._challenge(player, await self._with_par_wanted(contest))

    async def challenges(
        self, player: Player, limit: int, cursor: str | None
    ) -> views.ChallengeList:
        scope = f"challenges:{player.id}"
        start = cursors.resume(scope, cursor)
        found = await self._db.all(
            contests.CHALLENGES_BEFORE,
            player_id=player.id,
            time=start.time,
            id=start.id,
            limit=limit + 1,
        )
        found, following = cursors.cut_page(scope, found, limit, attrgetter("opens_at", "id"))
        page = [
            await self._challenge(player, await self._contests.sealed_if_due(contest))
            for contest in found
        ]
        return views.ChallengeList(page, following)

    async def par_line(self, contest: Contest) -> views.ParLine:
        require_final(contest)
        line = await self._par.line(await self._with_par_wanted(contest))
        if line is None:
            raise Unavailable(
                "The best line is not computed yet. Try again soon.", _PAR_RETRY_SECONDS
            )
        moves = [
            as_legal_move(before, played.move)
            for before, played in zip(line.history(), line.moves, strict=False)
        ]
        return views.ParLine(line.score, moves, positions(line))

    async def _with_par_wanted(self, contest: Contest) -> Contest:
        contest = await self._contests.refreshed(contest)
        self._par.want(contest)
        return contest

    async def _day(self, player: Player | None, contest: Contest) -> views.Day:
        day = date.fromisoformat(str(contest.date))
        number = (day - self._calendar.first_date).days + 1
        return views.Day(**await self._common_fields(player, contest), date=day, number=number)

    async def _challenge(self, player: Player | None, contest: Contest) -> views.Challenge:
        maker = await self._db.first(players.BY_ID, id=contest.created_by)
        return views.Challenge(
            **await self._common_fields(player, contest),
            id=contest.id,
            created_by=PlayerRef(maker.id, maker.name)
            if maker and maker.banned_at is None
            else None,
        )

    async def _common_fields(self, player: Player | None, contest: Contest) -> dict[str, Any]:
        count, my_game = await self._players_and_my_game(player, contest)
        return {
            "variant": contest.variant,
            "edition": contest.edition_id,
            "opens_at": to_datetime(contest.opens_at),
            "closes_at": to_datetime(contest.closes_at),
            "final_at": to_datetime(contest.final_at),
            "final": contest.final,
            "server_time": to_datetime(self._clock()),
            "commitment": commitment(contest),
            "seed": contest.seed if contest.final else None,
            "par": contest.par,
            "players": count,
            "my_game": my_game,
        }

    async def _players_and_my_game(
        self, player: Player | None, contest: Contest
    ) -> tuple[int, views.MyGame | None]:
        if player is None:
            return await self._db.one(boards.PLAYERS, board=contest.id), None
        async with self._db.read() as snapshot:
            row = await snapshot.first(games.IN_CONTEST, player_id=player.id, contest_id=contest.id)
            tally = await boards.tally(snapshot, contest.id, (row.score or 0) if row else 0)
        if row is None:
            return tally.players, None
        stored = await self._games.load(row)
        rank = tally.above + 1 if stored.ranked and stored.game.finished else None
        my_game = views.MyGame(row.id, stored.status, stored.ranked, stored.game.score, rank)
        return tally.players, my_game
