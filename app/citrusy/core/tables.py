"""What is remembered of recent requests, until it lapses."""

from sqlalchemy import BigInteger, Column, Integer, LargeBinary, Table

from citrusy.db.columns import metadata, reference

# The counts of the rate limits that all workers share.
quotas = Table(
    "quotas",
    metadata,
    Column("key", LargeBinary, primary_key=True),
    Column("used", Integer, nullable=False),
    Column("resets_at", BigInteger, nullable=False),
    info={"backed_up": False},
)

# The answers to requests that had an `Idempotency-Key`.
stored_answers = Table(
    "stored_answers",
    metadata,
    Column("key_hash", LargeBinary, primary_key=True),
    reference("player_id", "players.id", "CASCADE", index=True),
    Column("sealed", LargeBinary, nullable=False),  # only the key opens it
    Column("expires_at", BigInteger, nullable=False, index=True),
)
