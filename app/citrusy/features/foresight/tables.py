"""What weighing has found."""

from sqlalchemy import BigInteger, Column, Double, Integer, Table

from citrusy.db.columns import metadata, reference

weighed_players = Table(
    "weighed_players",
    metadata,
    reference("player_id", "players.id", "CASCADE", primary_key=True),
    Column("claimed_until", BigInteger),
    # These four are null until a first weighing has ended.
    Column("method", Integer),
    Column("weighed_until", BigInteger),  # it covers the contests that were final by then
    Column("games", Integer),
    Column("evidence", Double),
    Column("flagged_until", BigInteger),  # likewise, what a flag has already told staff
)

weighed_games = Table(
    "weighed_games",
    metadata,
    reference("game_id", "games.id", "CASCADE", primary_key=True),
    Column("method", Integer, nullable=False),
    Column("evidence", Double, nullable=False),
)
