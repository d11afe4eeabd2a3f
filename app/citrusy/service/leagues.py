"""Private leagues. The owner is not stored: it is the oldest member who is not banned."""

from operator import attrgetter
from typing import Any

from citrusy.clock import Clock, to_datetime
from citrusy.errors import Forbidden, InvalidCode, LeagueFull, LimitReached, NotFound
from citrusy.service import cursors, keys
from citrusy.service.access import lock_active
from citrusy.service.limits import Limits
from citrusy.service.names import MAX_LEAGUE_NAME, checked_name
from citrusy.service.views import players as views
from citrusy.service.views.boards import PlayerRef
from citrusy.store import leagues
from citrusy.store.leagues import League
from citrusy.store.players import Player
from citrusy.store.session import Database, Session, Transaction

MAX_MEMBERS = 100
MAX_LEAGUES = 20
_NO_SUCH_LEAGUE = "There is no such league, or you are not in it. Ask a member for its invite code."


class Leagues:
    def __init__(self, db: Database, clock: Clock, limits: Limits) -> None:
        self._db = db
        self._clock = clock
        self._limits = limits

    async def found(self, player: Player, name: str) -> views.League:
        name = checked_name(name, MAX_LEAGUE_NAME)
        league = League(keys.new_id(), name, keys.new_invite_code(), self._clock())
        async with self._db.write() as tx:
            await lock_active(tx, player)
            await tx.run(leagues.ADD, **league._asdict())
            await self._seat(tx, league, player)
            return await _view(tx, league)

    async def join(self, player: Player, address: str, typed_code: str) -> views.League:
        async with self._limits.guess(address, player.id), self._db.write() as tx:
            await lock_active(tx, player)
            league = await tx.first(leagues.LOCK_BY_CODE, invite_code=keys.read_code(typed_code))
            if league is None:
                raise InvalidCode("No league has this invite code. It may have been replaced.")
            if not await tx.first(leagues.SEAT, id=league.id, player_id=player.id):
                await self._seat(tx, league, player)
            return await _view(tx, league)

    async def get(self, player: Player, league_id: str) -> views.League:
        async with self._db.read() as snapshot:
            await require_member(snapshot, player, league_id)
            return await _view(snapshot, await snapshot.one(leagues.BY_ID, id=league_id))

    async def of_player(self, player: Player, limit: int, cursor: str | None) -> views.LeagueList:
        scope = f"leagues:{player.id}"
        start = cursors.resume(scope, cursor)
        place = attrgetter("created_at", "id")
        async with self._db.read() as snapshot:
            mine = await snapshot.all(leagues.OF_PLAYER, player_id=player.id)
            rest = [league for league in mine if place(league) < (start.time, start.id)]
            rest.sort(key=place, reverse=True)
            page, following = cursors.cut_page(scope, rest, limit, place)
            return views.LeagueList([await _view(snapshot, league) for league in page], following)

    async def rename(self, player: Player, league_id: str, name: str | None) -> views.League:
        changes = {} if name is None else {"name": checked_name(name, MAX_LEAGUE_NAME)}
        return await self._change(player, league_id, changes)

    async def replace_invite_code(self, player: Player, league_id: str) -> views.League:
        return await self._change(player, league_id, {"invite_code": keys.new_invite_code()})

    async def disband(self, player: Player, league_id: str) -> None:
        async with self._db.write() as tx:
            await _require_owner(tx, player, await _lock_as_member(tx, player, league_id))
            await tx.run(leagues.DELETE, id=league_id)

    async def remove_member(self, player: Player, league_id: str, member_id: str) -> None:
        async with self._db.write() as tx:
            league = await _lock_as_member(tx, player, league_id)
            if member_id != player.id:
                await _require_owner(tx, player, league)
                if not await _is_member(tx, league_id, member_id):
                    raise NotFound("That player is not in this league.")
            await _unseat(tx, league_id, member_id)

    async def _change(
        self, player: Player, league_id: str, changes: dict[str, Any]
    ) -> views.League:
        async with self._db.write() as tx:
            league = await _lock_as_member(tx, player, league_id)
            await _require_owner(tx, player, league)
            changed = league._replace(**changes)
            await tx.run(leagues.UPDATE, **changed._asdict())
            return await _view(tx, changed)

    async def _seat(self, tx: Transaction, league: League, player: Player) -> None:
        if await tx.one(leagues.COUNT_OF_PLAYER, player_id=player.id) >= MAX_LEAGUES:
            raise LimitReached(f"You are in {MAX_LEAGUES} leagues. Leave one first.")
        members = await tx.all(leagues.MEMBERS, id=league.id)
        if len(members) >= MAX_MEMBERS:  # a banned member keeps their seat for an unban
            raise LeagueFull(f"This league has its {MAX_MEMBERS} members. Found another one.")
        await tx.run(
            leagues.ADD_MEMBER,
            league_id=league.id,
            player_id=player.id,
            seat=members[-1].seat + 1 if members else 1,
            joined_at=self._clock(),
        )


async def require_member(session: Session, player: Player | None, league_id: str) -> None:
    if player is None or not await _is_member(session, league_id, player.id):
        raise NotFound(_NO_SUCH_LEAGUE)


async def leave_all(tx: Transaction, player: Player) -> None:
    """The caller holds the player's row. Leagues are locked in the order of their ids."""
    for league in await tx.all(leagues.OF_PLAYER, player_id=player.id):
        await tx.first(leagues.LOCK, id=league.id)
        await _unseat(tx, league.id, player.id)


async def _is_member(session: Session, league_id: str, player_id: str) -> bool:
    if not (keys.is_id(league_id) and keys.is_id(player_id)):
        return False
    return await session.first(leagues.SEAT, id=league_id, player_id=player_id) is not None


async def _lock_as_member(tx: Transaction, player: Player, league_id: str) -> League:
    await lock_active(tx, player)
    league = await tx.first(leagues.LOCK, id=league_id) if keys.is_id(league_id) else None
    if league is None:
        raise NotFound(_NO_SUCH_LEAGUE)
    await require_member(tx, player, league_id)
    return league


async def _require_owner(tx: Transaction, player: Player, league: League) -> None:
    if (await _view(tx, league)).owner_id != player.id:
        raise Forbidden("Only the league's owner may do this.")


async def _unseat(tx: Transaction, league_id: str, player_id: str) -> None:
    await tx.run(leagues.DELETE_MEMBER, id=league_id, player_id=player_id)
    await tx.run(leagues.DELETE_IF_EMPTY, id=league_id)


async def _view(session: Session, league: League) -> views.League:
    seated = await session.all(leagues.MEMBERS, id=league.id)
    members = [PlayerRef(each.id, each.name) for each in seated if each.banned_at is None]
    if not members:  # the caller was banned a moment ago
        raise NotFound(_NO_SUCH_LEAGUE)
    return views.League(
        id=league.id,
        name=league.name,
        owner_id=members[0].id,
        invite_code=league.invite_code,
        max_members=MAX_MEMBERS,
        members=members,
        created_at=to_datetime(league.created_at),
    )
