"""Players, their tokens, and whom they block."""

from sqlalchemy import BigInteger, Column, Integer, LargeBinary, Table, Text

from citrusy.store.tables.base import Key, metadata, reference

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

tokens = Table(
    "tokens",
    metadata,
    Column("hash", LargeBinary, primary_key=True),
    reference("player_id", "players.id", "CASCADE", nullable=False, index=True),
    Column("created_at", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

blocks = Table(
    "blocks",
    metadata,
    reference("player_id", "players.id", "CASCADE", primary_key=True),
    reference("blocked_id", "players.id", "CASCADE", primary_key=True, index=True),
    Column("created_at", BigInteger, nullable=False),
)

bars = Table(
    "bars",
    metadata,
    Column("hash", LargeBinary, primary_key=True),  # of an erased banned player's name or identity
)

words = Table(
    "words",
    metadata,
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("word", Text, nullable=False),
    Column("spelling_key", Key, nullable=False),
    Column("look_key", Key, nullable=False),
)
