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
_games = sa.select(_moves, *board_rows.entry_columns(entries)).where(board_rows.this_board)

_GAMES_AFTER = Query(
    board_rows.page_after(_games),
    lambda moves, *entry: RecordedGame(board_rows.read_entry(*entry), moves),
)


async def games_after(session: Session, board: str, key: Key, limit: int) -> list[RecordedGame]:
    return await session.all(_GAMES_AFTER, board=board, limit=limit, **key._asdict())
