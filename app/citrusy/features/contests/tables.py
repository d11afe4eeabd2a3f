"""The site's calendar, its editions and its contests."""

from sqlalchemy import BigInteger, CheckConstraint, Column, Index, Integer, Table, Text

from citrusy.db.columns import Key, metadata, reference

site = Table(
    "site",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),  # always 1
    Column("timezone", Text, nullable=False),
    Column("first_date", Text, nullable=False),
    Column("latest_time", BigInteger),  # about the latest that any server's clock has shown
)

editions = Table(
    "editions",
    metadata,
    Column("id", Key, primary_key=True),  # the hash of its content
    Column("content", Text, nullable=False),
)

# One variant of a day, or a challenge. The row has the only copy of its seed.
contests = Table(
    "contests",
    metadata,
    Column("id", Key, primary_key=True),  # also the name of its board
    Column("date", Text),  # null in a challenge
    Column("variant", Text, nullable=False),
    reference("edition_id", "editions.id", nullable=False),
    Column("rules_version", Integer, nullable=False),
    Column("seed", Text, nullable=False),
    Column("opens_at", BigInteger, nullable=False),
    Column("closes_at", BigInteger, nullable=False),
    Column("final_at", BigInteger, nullable=False),
    Column("sealed_at", BigInteger),
    reference("created_by", "players.id", "SET NULL"),
    Column("par", Integer),
    Column("par_moves", Text),
    Column("par_claimed_until", BigInteger),
    Column("standard", Integer),
    CheckConstraint("(date IS NULL) = (standard IS NULL)", name="ck_contests_standard"),
    Index("ix_contests_created_by", "created_by", "closes_at"),
)

# Who made or played a challenge, in the order of each player's list.
challengers = Table(
    "challengers",
    metadata,
    reference("player_id", "players.id", "CASCADE", primary_key=True),
    Column("opens_at", BigInteger, primary_key=True, autoincrement=False),
    reference("contest_id", "contests.id", primary_key=True),
    sqlite_with_rowid=False,
)
