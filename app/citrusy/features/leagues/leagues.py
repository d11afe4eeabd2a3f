"""What players and staff can do with leagues."""

from operator import attrgetter

from citrusy.clock import to_datetime
from citrusy.core import cursors, keys
from citrusy.core.context import Context
from citrusy.core.retries import Retry
from citrusy.db.session import Session, Transaction
from citrusy.errors import Blocked, Forbidden, InvalidCode, NotFound
from citrusy.features.access.callers import Caller, PlayerCaller
from citrusy.features.access.commit import commit
from citrusy.features.blocks import statements as block_rows
from citrusy.features.leagues import membership, statements, views
from citrusy.features.leagues.statements import League
from citrusy.features.players.names import MAX_LEAGUE_NAME, checked_name
from citrusy.features.players.statements import Player
from citrusy.features.players.views import PlayerRef
from citrusy.features.words.words import forbidden, require_allowed

_WRONG_CODE = "No league has this invite code. It may have been replaced."


async def create(
    context: Context,
    caller: PlayerCaller,
    typed_name: str,
    retry: Retry[views.League] | None = None,
) -> views.League:
    context.limits.count_creation(caller.address, caller.player_id)
    name = checked_name(typed_name, MAX_LEAGUE_NAME)
    league = League(keys.new_id(), name, keys.new_invite_code(), context.clock())
    unwanted = await forbidden(context)

    async def apply(tx: Transaction) -> views.League:
        require_allowed(unwanted, name)
        await statements.add(tx, league)
        await membership.add_member(tx, league.id, caller.player.id, context.clock())
        return await _view(tx, league)

    return await commit(context, caller, apply, retry)


async def join(context: Context, caller: PlayerCaller, typed_code: str) -> views.League:
    code = keys.read_invite_code(typed_code)

    async def apply(tx: Transaction) -> views.League:
        league = await statements.lock_by_code(tx, code)
        if league is None:
            raise InvalidCode(_WRONG_CODE)
        if not await statements.is_member(tx, league.id, caller.player.id):
            await _refuse_if_blocked(tx, league, caller.player)
            await membership.add_member(tx, league.id, caller.player.id, context.clock())
        return await _view(tx, league)

    await _by_code(context, caller, code)
    return await commit(context, caller, apply)


async def preview(context: Context, caller: Caller, typed_code: str) -> views.LeaguePreview:
    league = await _by_code(context, caller, keys.read_invite_code(typed_code))
    members = [member.id for member in await _members(context.db, league)]
    is_member = caller.player_id in members
    return views.LeaguePreview(league.name, len(members), league.id if is_member else None)


async def get(context: Context, player: Player, league_id: str) -> views.League:
    async with context.db.read() as snapshot:
        league = await membership.league_of_member(snapshot, player, league_id)
        return await _view(snapshot, league)


async def of_player(
    context: Context, player: Player, limit: int, cursor: str | None
) -> views.LeagueList:
    scope = f"leagues:{player.id}"
    start = cursors.resume(scope, cursor)
    place = attrgetter("created_at", "id")
    async with context.db.read() as snapshot:
        mine = await statements.of_player(snapshot, player.id)
        rest = [league for league in mine if place(league) < (start.time, start.id)]
        rest.sort(key=place, reverse=True)
        page, following = cursors.cut_page(scope, rest, limit, place)
        return views.LeagueList([await _view(snapshot, league) for league in page], following)


async def rename(
    context: Context, caller: PlayerCaller, league_id: str, typed_name: str | None
) -> views.League:
    name = None if typed_name is None else checked_name(typed_name, MAX_LEAGUE_NAME)
    unwanted = await forbidden(context)

    async def apply(tx: Transaction) -> views.League:
        league = await _lock_as_owner(tx, caller.player, league_id)
        if name and name != league.name:
            require_allowed(unwanted, name)
        return await _save(tx, league._replace(name=name or league.name))

    return await commit(context, caller, apply)


async def replace_invite_code(
    context: Context, caller: PlayerCaller, league_id: str, retry: Retry[views.League] | None = None
) -> views.League:
    async def apply(tx: Transaction) -> views.League:
        league = await _lock_as_owner(tx, caller.player, league_id)
        return await _save(tx, league._replace(invite_code=keys.new_invite_code()))

    return await commit(context, caller, apply, retry)


async def end(context: Context, caller: PlayerCaller, league_id: str) -> None:
    async def apply(tx: Transaction) -> None:
        await _lock_as_owner(tx, caller.player, league_id)
        await statements.delete(tx, league_id)

    await commit(context, caller, apply)


async def remove_member(context: Context, caller: PlayerCaller, league_id: str, who: str) -> None:
    """`who` is a player's id, or `me`."""
    member_id = caller.player.id if who == "me" else who

    async def apply(tx: Transaction) -> None:
        lock = membership.lock_as_member if member_id == caller.player.id else _lock_as_owner
        await lock(tx, caller.player, league_id)
        if not await membership.is_member(tx, league_id, member_id):
            raise NotFound("That player is not in this league.")
        # Only a stay that has seen a midnight can have seen a week or a month end.
        midnight = context.calendar.start_of(context.calendar.today())
        await statements.remember_stay(tx, league_id, member_id, context.clock(), midnight)
        await membership.drop_member(tx, league_id, member_id)

    await commit(context, caller, apply)


async def _by_code(context: Context, caller: Caller, code: str) -> League:
    league = await context.limits.try_invite_code(
        caller.address, caller.player_id, code, lambda tx: statements.by_code(tx, code)
    )
    if league is None:
        raise InvalidCode(_WRONG_CODE)
    return league


async def _refuse_if_blocked(tx: Transaction, league: League, player: Player) -> None:
    members = await _members(tx, league)
    if members and await block_rows.exists(tx, members[0].id, player.id):
        raise Blocked("This league's owner does not let you in.")


async def _lock_as_owner(tx: Transaction, player: Player, league_id: str) -> League:
    league = await membership.lock_as_member(tx, player, league_id)
    if (await _view(tx, league)).owner_id != player.id:
        raise Forbidden("Only the league's owner may do this.")
    return league


async def _save(tx: Transaction, league: League) -> views.League:
    await statements.update(tx, league)
    return await _view(tx, league)


async def _members(session: Session, league: League) -> list[PlayerRef]:
    """The owner first, and nobody who is banned."""
    seated = await statements.members_of(session, league.id)
    return [member.player for member in seated if member.banned_at is None]


async def _view(session: Session, league: League) -> views.League:
    members = await _members(session, league)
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
