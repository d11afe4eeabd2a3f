"""The analyses of games."""

from sqlalchemy import Column, Table, Text

from citrusy.db.columns import metadata, reference

analyses = Table(
    "analyses",
    metadata,
    reference("game_id", "games.id", "CASCADE", primary_key=True),
    Column("content", Text, nullable=False),
)
