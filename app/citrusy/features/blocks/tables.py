"""Who has blocked whom."""

from sqlalchemy import BigInteger, Column, Table

from citrusy.db.columns import metadata, reference

blocks = Table(
    "blocks",
    metadata,
    reference("player_id", "players.id", "CASCADE", primary_key=True),
    reference("blocked_id", "players.id", "CASCADE", primary_key=True, index=True),
    Column("created_at", BigInteger, nullable=False),
)
