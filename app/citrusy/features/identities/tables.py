"""The ways back into an account."""

from sqlalchemy import BigInteger, Boolean, Column, Integer, LargeBinary, Table, Text

from citrusy.db.columns import Key, metadata, reference

identities = Table(
    "identities",
    metadata,
    Column("id", Key, primary_key=True),
    reference("player_id", "players.id", "CASCADE", nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("hash", LargeBinary, nullable=False, unique=True),
    Column("issuer", Text),
    Column("external_id", Text),
    Column("credential_id", LargeBinary),  # this and the next two are a passkey's
    Column("public_key", LargeBinary),
    Column("sign_count", BigInteger, nullable=False),
    Column("made_player", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("last_used_at", BigInteger),
)

# The identity that made a player, if it was unlinked while sign-up was closed.
former_identities = Table(
    "former_identities",
    metadata,
    reference("player_id", "players.id", "CASCADE", primary_key=True),
    Column("hash", LargeBinary, nullable=False, index=True),
)

tries = Table(
    "tries",
    metadata,
    Column("hash", LargeBinary, primary_key=True),  # of an identity, or of a player's id
    reference("contest_id", "contests.id", "CASCADE", primary_key=True),
    Column("expires_at", BigInteger, nullable=False, index=True),
    sqlite_with_rowid=False,
)

passkey_secret = Table(
    "passkey_secret",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),  # always 1
    Column("secret", LargeBinary, nullable=False),
    info={"backed_up": False},
)

passkey_answers = Table(
    "passkey_answers",
    metadata,
    Column("challenge", LargeBinary, primary_key=True),
    Column("expires_at", BigInteger, nullable=False, index=True),
    info={"backed_up": False},
)
