"""The devices that are signed in."""

from sqlalchemy import BigInteger, Column, LargeBinary, Table

from citrusy.db.columns import metadata, reference

tokens = Table(
    "tokens",
    metadata,
    Column("hash", LargeBinary, primary_key=True),
    reference("player_id", "players.id", "CASCADE", nullable=False, index=True),
    Column("created_at", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)
