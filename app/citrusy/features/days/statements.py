"""The games that a day's record lists."""

from typing import NamedTuple

import sqlalchemy as sa

from citrusy.db.query import Query
from citrusy.db.session import Session
from citrusy.features.boards import statements as board_rows
from citrusy.features.boards.statements import Entry, Key
from citrusy.features.boards.tables import entries
from citrusy.features.games.tables import games


class RecordedGame(NamedTuple):
    entry: Entry
    moves: str


_moves = sa.select(games.c.moves).where(games.c.id == entries.c.game_id).scalar_subquery()

_GAMES_AFTER = Query(
    board_rows.BY_TOTAL.page_after(_moves),
    lambda moves, *entry: RecordedGame(board_rows.read_entry(*entry), moves),
)


async def games_after(session: Session, board: str, key: Key, limit: int) -> list[RecordedGame]:
    return await session.all(_GAMES_AFTER, board=board, limit=limit, **key._asdict())
