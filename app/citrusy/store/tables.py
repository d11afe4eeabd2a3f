"""The schema. A change here needs a migration; a test compares the two.

Columns hold only what both drivers pass through unchanged: integers, text and bytes. Times are
`citrusy.clock.Instant`s, dates are ISO text, and every key is chosen by us, so that rows move
between databases without any sequence to reset.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

# Keys sort bytewise on both databases, whatever PostgreSQL's locale.
Key = Text().with_variant(Text(collation="C"), "postgresql")


def _reference(name: str, target: str, on_delete: str | None = None, **options: Any) -> Column[str]:
    return Column(name, Key, ForeignKey(target, ondelete=on_delete), **options)


site = Table(
    "site",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),  # always 1
    Column("timezone", Text, nullable=False),
    Column("first_date", Text, nullable=False),
)

editions = Table(
    "editions",
    metadata,
    Column("id", Key, primary_key=True),
    Column("content", Text, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("id", Key, primary_key=True),
    Column("name", Text, nullable=False),
    Column("spelling_key", Key, nullable=False, unique=True),
    Column("look_key", Key, nullable=False, unique=True),
    Column("recovery_hash", LargeBinary, nullable=False, unique=True),
    Column("created_at", BigInteger, nullable=False),
    Column("banned_at", BigInteger),
    sqlite_with_rowid=False,
)

tokens = Table(
    "tokens",
    metadata,
    Column("hash", LargeBinary, primary_key=True),
    _reference("player_id", "players.id", "CASCADE", nullable=False, index=True),
    Column("created_at", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

contests = Table(
    "contests",
    metadata,
    Column("id", Key, primary_key=True),  # also the name of its board
    Column("date", Text),  # null in a challenge
    Column("variant", Text, nullable=False),
    _reference("edition_id", "editions.id", nullable=False),
    Column("rules_version", Integer, nullable=False),
    Column("seed", Text, nullable=False),
    Column("opens_at", BigInteger, nullable=False),
    Column("closes_at", BigInteger, nullable=False),
    Column("final_at", BigInteger, nullable=False),
    Column("sealed_at", BigInteger),
    _reference("created_by", "players.id", "SET NULL", index=True),
    Column("par", Integer),
    Column("par_moves", Text),
    Column("par_claimed_until", BigInteger),
)

games = Table(
    "games",
    metadata,
    Column("id", Key, primary_key=True),
    _reference("player_id", "players.id", "CASCADE"),
    Column("mode", Text, nullable=False),
    _reference("contest_id", "contests.id"),  # the contest it competes in
    _reference("practice_of", "contests.id"),
    Column("variant", Text, nullable=False),
    _reference("edition_id", "editions.id", nullable=False),
    Column("rules_version", Integer, nullable=False),
    Column("seed", Text),  # only in a free game: a contest's seed lives in its own row
    Column("seed_chosen", Boolean, nullable=False),
    Column("moves", Text, nullable=False),
    Column("ranked", Boolean, nullable=False),
    Column("score", Integer),
    Column("started_at", BigInteger, nullable=False),
    Column("finished_at", BigInteger),
    Column("expires_at", BigInteger),  # only in a game without a player
    UniqueConstraint("player_id", "contest_id"),
    Index("ix_games_history", "player_id", "started_at", "id"),
    Index(
        "ix_games_expires_at",
        "expires_at",
        sqlite_where=text("expires_at IS NOT NULL"),
        postgresql_where=text("expires_at IS NOT NULL"),
    ),
)

analyses = Table(
    "analyses",
    metadata,
    _reference("game_id", "games.id", "CASCADE", primary_key=True),
    Column("content", Text, nullable=False),
)

entries = Table(
    "entries",
    metadata,
    _reference("player_id", "players.id", primary_key=True),
    Column("board", Key, primary_key=True),
    # Negated, so that the order of a board is one ascending index, and a page one comparison.
    Column("negated_score", Integer, nullable=False),
    Column("finished_at", BigInteger, nullable=False),
    Column("games", Integer, nullable=False),
    Column("game_id", Key),  # only on a contest's own board
    # The last two columns order nothing. They spare a page 25 look-ups all over the table.
    Index(
        "ix_entries_order", "board", "negated_score", "finished_at", "player_id", "games", "game_id"
    ),
    sqlite_with_rowid=False,
)

score_counts = Table(
    "score_counts",
    metadata,
    Column("board", Key, primary_key=True),
    Column("shift", Integer, primary_key=True, autoincrement=False),
    Column("bucket", Integer, primary_key=True, autoincrement=False),  # score >> shift
    Column("players", Integer, nullable=False),
    sqlite_with_rowid=False,
)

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
    _reference("league_id", "leagues.id", "CASCADE", primary_key=True),
    _reference("player_id", "players.id", primary_key=True, index=True),
    Column("seat", Integer, nullable=False),  # 1 for the founder, and up in order of joining
    Column("joined_at", BigInteger, nullable=False),
)

quotas = Table(
    "quotas",
    metadata,
    Column("key", LargeBinary, primary_key=True),
    Column("used", Integer, nullable=False),
    Column("resets_at", BigInteger, nullable=False),
)
