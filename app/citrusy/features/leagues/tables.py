"""Leagues and their members."""

from sqlalchemy import BigInteger, Column, Integer, Table, Text

from citrusy.db.columns import Key, metadata, reference

leagues = Table(
    "leagues",
    metadata,
    Column("id", Key, primary_key=True),
    Column("name", Text, nullable=False),
    Column("invite_code", Key, nullable=False, unique=True),
    Column("created_at", BigInteger, nullable=False),
)

members = Table(
    "members",
    metadata,
    reference("league_id", "leagues.id", "CASCADE", primary_key=True),
    reference("player_id", "players.id", primary_key=True, index=True),
    Column("seat", Integer, nullable=False),  # 1 for the founder, and up in order of joining
    Column("joined_at", BigInteger, nullable=False),
)

# Stays that have ended, so that leaving changes no past winner.
former_members = Table(
    "former_members",
    metadata,
    reference("league_id", "leagues.id", "CASCADE", primary_key=True),
    reference("player_id", "players.id", "CASCADE", primary_key=True, index=True),
    Column("joined_at", BigInteger, primary_key=True, autoincrement=False),
    Column("left_at", BigInteger, nullable=False),
)
