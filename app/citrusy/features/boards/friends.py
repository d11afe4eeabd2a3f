"""Whose games a player may read before a contest is final."""

from collections.abc import Callable

from citrusy.clock import Instant
from citrusy.db.session import Session
from citrusy.features.boards import statements
from citrusy.features.contests.statements import Contest
from citrusy.features.leagues import statements as league_rows
from citrusy.features.players.statements import Player

MayRead = Callable[[str], bool]
"""Given a player's id, whether their result may be read."""


def everyone(_player_id: str) -> bool:
    return True


def nobody(_player_id: str) -> bool:
    return False


async def in_open_contest(session: Session, reader: Player | None, contest: Contest) -> MayRead:
    """Only a reader whose own result stands there has no more use for the pile."""
    if reader is None or await statements.entry(session, contest.id, reader.id) is None:
        return nobody
    return await on_a_day(session, reader.id, contest.opens_at) if contest.date else everyone


async def on_a_day(session: Session, reader_id: str, opens_at: Instant) -> MayRead:
    """A league that was joined today would let anyone pick whom to copy."""
    return {reader_id, *await league_rows.fellows_before(session, reader_id, opens_at)}.__contains__
