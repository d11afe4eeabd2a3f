"""Games."""

from sqlalchemy import BigInteger, Boolean, Column, Integer, Table, Text, UniqueConstraint, false

from citrusy.db.columns import Key, metadata, partial_index, reference

UNSETTLED = "mode = 'daily' AND NOT forfeited AND (finished_at IS NULL OR NOT ranked)"
"""A daily game that has not been counted yet, as a finish or as a forfeit. A statement must spell
it just so, or SQLite would not use the index."""

games = Table(
    "games",
    metadata,
    Column("id", Key, primary_key=True),
    Column("player_id", Key),  # no foreign key: an erased player's games may go a little later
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
    Column("forfeited", Boolean, nullable=False, server_default=false()),
    UniqueConstraint("player_id", "contest_id"),
    partial_index("ix_games_playing", "player_id", "started_at", "id", where="finished_at IS NULL"),
    partial_index(
        "ix_games_finished", "player_id", "started_at", "id", where="finished_at IS NOT NULL"
    ),
    partial_index("ix_games_expires_at", "expires_at", where="expires_at IS NOT NULL"),
    partial_index("ix_games_unsettled", "contest_id", "player_id", where=UNSETTLED),
    partial_index("ix_games_contest_id", "contest_id", where="contest_id IS NOT NULL"),
)


# Players who are gone, but had too many games to delete in one transaction.
erased_players = Table(
    "erased_players", metadata, Column("id", Key, primary_key=True), info={"backed_up": False}
)

# Ranked games that were played on after their seed was public.
late_games = Table(
    "late_games",
    metadata,
    reference("game_id", "games.id", "CASCADE", primary_key=True),
    Column("moves_in_time", Integer, nullable=False),
)
