"""The boards, which are derived from the games."""

from sqlalchemy import BigInteger, Column, Index, Integer, Table

from citrusy.db.columns import Key, metadata, reference

entries = Table(
    "entries",
    metadata,
    reference("player_id", "players.id", primary_key=True),
    Column("board", Key, primary_key=True),
    # Negated, so that the order of a board is one ascending index, and a page one comparison.
    Column("negated_score", Integer, nullable=False),
    Column("finished_at", BigInteger, nullable=False),
    Column("games", Integer, nullable=False),
    Column("game_id", Key),  # only on a contest's own board
    # The last two columns order nothing. They spare a page 25 look-ups all over the table.
    Index(
        "ix_entries_order", "board", "negated_score", "finished_at", "player_id", "games", "game_id"
    ),
    sqlite_with_rowid=False,
)

board_counts = Table(
    "board_counts",
    metadata,
    Column("board", Key, primary_key=True),
    Column("shift", Integer, primary_key=True, autoincrement=False),
    Column("bucket", Integer, primary_key=True, autoincrement=False),  # score >> shift
    Column("stripe", Integer, primary_key=True, autoincrement=False),
    Column("players", Integer, nullable=False),
    sqlite_with_rowid=False,
)
