"""The boards, which are derived from the games."""

from sqlalchemy import BigInteger, Column, Integer, Table

from citrusy.db.columns import Key, metadata, partial_index, reference

# A player's total and rating on one board.
entries = Table(
    "board_entries",
    metadata,
    reference("player_id", "players.id", primary_key=True),
    Column("board", Key, primary_key=True),
    # Negated, so that the order of a board is one ascending index, and a page one comparison.
    Column("negated_score", Integer, nullable=False),
    Column("finished_at", BigInteger, nullable=False),
    Column("games", Integer, nullable=False),  # with 0, it only holds forfeits, and is not listed
    Column("game_id", Key),  # only on a contest's own board
    # These three are for weeks, months and all time.
    Column("points", BigInteger, nullable=False),
    Column("forfeits", Integer, nullable=False),
    Column("negated_rating", Integer),  # in tenths
    # These two are for months.
    Column("days", Integer),  # a bit for each day with a finish, the first lowest
    Column("best", Integer),
    # In both orders, the last two columns only spare a page 25 look-ups all over the table.
    partial_index(
        "ix_board_entries_total",
        *("board", "negated_score", "finished_at", "player_id", "games", "game_id"),
        where="games > 0",
    ),
    partial_index(
        "ix_board_entries_rating",
        *("board", "negated_rating", "finished_at", "player_id", "games", "negated_score"),
        where="negated_rating IS NOT NULL",
    ),
    sqlite_with_rowid=False,
)

# How many players have a score or a rating. `scoring.py` explains the columns.
board_counts = Table(
    "board_counts",
    metadata,
    Column("board", Key, primary_key=True),  # with `:rating` added, for the counts of its ratings
    Column("shift", Integer, primary_key=True, autoincrement=False),
    Column("bucket", Integer, primary_key=True, autoincrement=False),  # score >> shift
    Column("stripe", Integer, primary_key=True, autoincrement=False),
    Column("players", Integer, nullable=False),
    sqlite_with_rowid=False,
)
