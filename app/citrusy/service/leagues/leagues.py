"""What players can do with leagues."""

from operator import attrgetter

from citrusy.clock import Clock, to_datetime
from citrusy.errors import Blocked, Forbidden, InvalidCode, NotFound
from citrusy.service import cursors, keys
from citrusy.service.callers import Caller, PlayerCaller
from citrusy.service.leagues import membership, views
from citrusy.service.limits import Limits
from citrusy.service.players.changes import commit
from citrusy.service.players.names import MAX_LEAGUE_NAME, checked_name
from citrusy.service.players.views import PlayerRef
from citrusy.service.players.words import require_allowed
from citrusy.store import blocks, leagues
from citrusy.store.driver.session import Database, Session, Transaction
from citrusy.store.leagues import League
from citrusy.store.players import Player

_WRONG_CODE = "No league has this invite code. It may have been replaced."


class Leagues:
    def __init__(self, db: Database, clock: Clock, limits: Limits) -> None:
        self._db = db
        self._clock = clock
        self._limits = limits

    async def create(self, caller: PlayerCaller, typed_name: str) -> views.League:
        self._limits.count_creation(caller)
        name = checked_name(typed_name, MAX_LEAGUE_NAME)
        league = League(keys.new_id(), name, keys.new_invite_code(), self._clock())

        async def apply(tx: Transaction) -> views.League:
            await require_allowed(tx, name)
            await leagues.add(tx, league)
            await membership.add_member(tx, league.id, caller.player.id, self._clock())
            return await _view(tx, league)

        return await commit(self._db, caller, apply)

    async def join(self, caller: PlayerCaller, typed_code: str) -> views.League:
        code = keys.read_invite_code(typed_code)

        async def apply(tx: Transaction) -> views.League:
            league = await leagues.lock_by_code(tx, code)
            if league is None:
                raise InvalidCode(_WRONG_CODE)
            if not await leagues.is_member(tx, league.id, caller.player.id):
                await _refuse_if_blocked(tx, league, caller.player)
                await membership.add_member(tx, league.id, caller.player.id, self._clock())
            return await _view(tx, league)

        await self._by_code(caller, code)
        return await commit(self._db, caller, apply)

    async def preview(self, caller: Caller, typed_code: str) -> views.LeaguePreview:
        league = await self._by_code(caller, keys.read_invite_code(typed_code))
        members = [m.id for m in await leagues.members(self._db, league.id) if m.banned_at is None]
        is_member = caller.player is not None and caller.player.id in members
        return views.LeaguePreview(league.name, len(members), league.id if is_member else None)

    async def get(self, player: Player, league_id: str) -> views.League:
        async with self._db.read() as snapshot:
            await membership.require_member(snapshot, player, league_id)
            league = await leagues.by_id(snapshot, league_id)
            assert league is not None
            return await _view(snapshot, league)

    async def of_player(self, player: Player, limit: int, cursor: str | None) -> views.LeagueList:
        scope = f"leagues:{player.id}"
        start = cursors.resume(scope, cursor)
        place = attrgetter("created_at", "id")
        async with self._db.read() as snapshot:
            mine = await leagues.of_player(snapshot, player.id)
            rest = [league for league in mine if place(league) < (start.time, start.id)]
            rest.sort(key=place, reverse=True)
            page, following = cursors.cut_page(scope, rest, limit, place)
            return views.LeagueList([await _view(snapshot, league) for league in page], following)

    async def rename(
        self, caller: PlayerCaller, league_id: str, typed_name: str | None
    ) -> views.League:
        name = None if typed_name is None else checked_name(typed_name, MAX_LEAGUE_NAME)

        async def apply(tx: Transaction) -> views.League:
            league = await _lock_as_owner(tx, caller.player, league_id)
            if name and name != league.name:
                await require_allowed(tx, name)
            return await _save(tx, league._replace(name=name or league.name))

        return await commit(self._db, caller, apply)

    async def replace_invite_code(self, caller: PlayerCaller, league_id: str) -> views.League:
        async def apply(tx: Transaction) -> views.League:
            league = await _lock_as_owner(tx, caller.player, league_id)
            return await _save(tx, league._replace(invite_code=keys.new_invite_code()))

        return await commit(self._db, caller, apply)

    async def end(self, caller: PlayerCaller, league_id: str) -> None:
        async def apply(tx: Transaction) -> None:
            await _lock_as_owner(tx, caller.player, league_id)
            await leagues.delete(tx, league_id)

        await commit(self._db, caller, apply)

    async def remove_member(self, caller: PlayerCaller, league_id: str, who: str) -> None:
        """`who` is a player's id, or `me`."""
        member_id = caller.player.id if who == "me" else who

        async def apply(tx: Transaction) -> None:
            lock = membership.lock_as_member if member_id == caller.player.id else _lock_as_owner
            await lock(tx, caller.player, league_id)
            if not await membership.is_member(tx, league_id, member_id):
                raise NotFound("That player is not in this league.")
            await membership.drop_member(tx, league_id, member_id)

        await commit(self._db, caller, apply)

    async def _by_code(self, caller: Caller, code: str) -> League:
        league = await self._limits.try_invite_code(caller, lambda tx: leagues.by_code(tx, code))
        if league is None:
            raise InvalidCode(_WRONG_CODE)
        return league


async def _refuse_if_blocked(tx: Transaction, league: League, player: Player) -> None:
    owner = next((m for m in await leagues.members(tx, league.id) if m.banned_at is None), None)
    if owner and await blocks.exists(tx, owner.id, player.id):
        raise Blocked("This league's owner does not let you in.")


async def _lock_as_owner(tx: Transaction, player: Player, league_id: str) -> League:
    league = await membership.lock_as_member(tx, player, league_id)
    if (await _view(tx, league)).owner_id != player.id:
        raise Forbidden("Only the league's owner may do this.")
    return league


async def _save(tx: Transaction, league: League) -> views.League:
    await leagues.update(tx, league)
    return await _view(tx, league)


async def _view(session: Session, league: League) -> views.League:
    seated = await leagues.members(session, league.id)
    members = [PlayerRef(each.id, each.name) for each in seated if each.banned_at is None]
    if not members:  # the caller was banned a moment ago
        raise membership.no_such_league()
    return views.League(
        id=league.id,
        name=league.name,
        owner_id=members[0].id,
        invite_code=league.invite_code,
        max_members=membership.MAX_MEMBERS,
        members=members,
        created_at=to_datetime(league.created_at),
    )
