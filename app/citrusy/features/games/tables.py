"""Games."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Table, Text, UniqueConstraint

from citrusy.db.columns import Key, metadata, partial_index, reference

games = Table(
    "games",
    metadata,
    Column("id", Key, primary_key=True),
    reference("player_id", "players.id", "CASCADE"),
    Column("mode", Text, nullable=False),
    reference("contest_id", "contests.id"),  # the contest it competes in
    reference("practice_of", "contests.id"),
    Column("variant", Text, nullable=False),
    reference("edition_id", "editions.id", nullable=False),
    Column("rules_version", Integer, nullable=False),
    Column("seed", Text),  # only in a free game: a contest's seed lives in its own row
    Column("seed_chosen", Boolean, nullable=False),
    Column("moves", Text, nullable=False),
    Column("ranked", Boolean, nullable=False),
    Column("score", Integer),
    Column("started_at", BigInteger, nullable=False),
    Column("finished_at", BigInteger),
    Column("expires_at", BigInteger),  # only in a game without a player
    Column("voided_at", BigInteger),
    UniqueConstraint("player_id", "contest_id"),
    Index("ix_games_history", "player_id", "started_at", "id"),
    partial_index("ix_games_expires_at", "expires_at", where="expires_at IS NOT NULL"),
    partial_index("ix_games_contest_id", "contest_id", where="contest_id IS NOT NULL"),
)


# Ranked games that were played on after their seed was public.
late_games = Table(
    "late_games",
    metadata,
    reference("game_id", "games.id", "CASCADE", primary_key=True),
    Column("moves_in_time", Integer, nullable=False),
)
