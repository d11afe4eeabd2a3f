"""Staff, and what they did."""

from sqlalchemy import BigInteger, Column, Index, LargeBinary, Table, Text

from citrusy.db.columns import Key, metadata

staff = Table(
    "staff",
    metadata,
    Column("name", Key, primary_key=True),
    Column("role", Text, nullable=False),
    Column("key_hash", LargeBinary, nullable=False, unique=True),
    Column("created_at", BigInteger, nullable=False),
)

actions = Table(
    "actions",
    metadata,
    Column("id", Key, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("staff", Text, nullable=False),
    Column("action", Text, nullable=False),
    # No foreign keys: the log outlives what it tells of.
    Column("player_id", Key, index=True),
    Column("league_id", Key),
    Column("game_id", Key),
    Column("detail", Text),
    Column("reason", Text),
    Column("league_name", Text),
    Column("new_name", Text),
    Column("contest_id", Key),  # the game's
    Index("ix_actions_order", "at", "id"),
)
