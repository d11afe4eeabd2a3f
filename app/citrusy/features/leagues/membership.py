"""Who is in a league. The owner is not stored: it is the oldest member who is not banned."""

from citrusy.clock import Instant
from citrusy.core import keys
from citrusy.db.session import Session, Transaction
from citrusy.errors import LeagueFull, LimitReached, NotFound
from citrusy.features.leagues import statements
from citrusy.features.leagues.statements import League
from citrusy.features.players.statements import Player

MAX_MEMBERS = 100
MAX_LEAGUES = 20


def no_such_league() -> NotFound:
    return NotFound(
        "There is no such league, or you are not in it. Ask a member for its invite code."
    )


async def is_member(session: Session, league_id: str, player_id: str) -> bool:
    if not (keys.is_id(league_id) and keys.is_id(player_id)):
        return False
    return await statements.is_member(session, league_id, player_id)


async def require_member(session: Session, player: Player | None, league_id: str) -> None:
    if player is None or not await is_member(session, league_id, player.id):
        raise no_such_league()


async def league_of_member(session: Session, player: Player, league_id: str) -> League:
    await require_member(session, player, league_id)
    if (league := await statements.by_id(session, league_id)) is None:
        raise no_such_league()
    return league


async def lock_as_member(tx: Transaction, player: Player, league_id: str) -> League:
    league = await statements.lock(tx, league_id) if keys.is_id(league_id) else None
    if league is None:
        raise no_such_league()
    await require_member(tx, player, league_id)
    return league


async def add_member(tx: Transaction, league_id: str, player_id: str, now: Instant) -> None:
    """The caller holds the player's row and the league's."""
    if await statements.count_of_player(tx, player_id) >= MAX_LEAGUES:
        raise LimitReached(f"You are in {MAX_LEAGUES} leagues. Leave one first.")
    members = await statements.members_of(tx, league_id)
    if len(members) >= MAX_MEMBERS:  # a banned member keeps their seat for an unban
        raise LeagueFull(f"This league has its {MAX_MEMBERS} members. Found another one.")
    seat = members[-1].seat + 1 if members else 1
    await statements.add_member(tx, league_id, player_id, seat, now)


async def drop_member(tx: Transaction, league_id: str, player_id: str) -> None:
    await statements.delete_member(tx, league_id, player_id)
    await statements.delete_if_empty(tx, league_id)


async def leave_all(tx: Transaction, player_id: str) -> None:
    """The caller holds the player's row. Leagues are locked in the order of their ids."""
    for league in await statements.of_player(tx, player_id):
        await statements.lock(tx, league.id)
        await drop_member(tx, league.id, player_id)
