"""Players, and what an erased banned player may not come back with."""

from sqlalchemy import BigInteger, Column, LargeBinary, Table, Text

from citrusy.db.columns import Key, metadata, reference

players = Table(
    "players",
    metadata,
    Column("id", Key, primary_key=True),
    Column("name", Text, nullable=False),
    Column("spelling_key", Key, nullable=False, unique=True),
    Column("look_key", Key, nullable=False, unique=True),
    Column("recovery_hash", LargeBinary, nullable=False, unique=True),
    Column("created_at", BigInteger, nullable=False, index=True),
    Column("banned_at", BigInteger),
    Column("name_locked_at", BigInteger),
    sqlite_with_rowid=False,
)

# Kept so that an erasure can find them in what staff have written.
former_names = Table(
    "former_names",
    metadata,
    reference("player_id", "players.id", "CASCADE", primary_key=True),
    Column("name", Key, primary_key=True),
)

barred_hashes = Table(
    "bars",
    metadata,
    Column("hash", LargeBinary, primary_key=True),  # of an erased banned player's name or identity
)

# For the staff's search.
name_words = Table(
    "name_words",
    metadata,
    reference("player_id", "players.id", "CASCADE", primary_key=True),
    Column("search_key", Key, primary_key=True, index=True),  # the name, from one of its words on
    sqlite_with_rowid=False,
)
