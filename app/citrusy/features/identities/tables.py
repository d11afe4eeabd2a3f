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

# While sign-up is closed, an unlinked identity is remembered, so that it cannot make a second
# account with fresh tries.
former_identities = Table(
    "former_identities",
    metadata,
    reference("player_id", "players.id", "CASCADE", primary_key=True),
    Column("hash", LargeBinary, nullable=False, index=True),
)

# Who has had their one try in a contest that is not final yet.
tries = Table(
    "tries",
    metadata,
    Column("hash", LargeBinary, primary_key=True),  # of an identity, or of a player's id
    reference("contest_id", "contests.id", "CASCADE", primary_key=True),
    Column("expires_at", BigInteger, nullable=False, index=True),
    sqlite_with_rowid=False,
)

# It signs challenges, so that asking for one stores nothing.
passkey_secret = Table(
    "passkey_secret",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),  # always 1
    Column("secret", LargeBinary, nullable=False),
    info={"backed_up": False},
)

# The challenges that have been answered, and cannot be again.
passkey_answers = Table(
    "passkey_answers",
    metadata,
    Column("challenge", LargeBinary, primary_key=True),
    Column("expires_at", BigInteger, nullable=False, index=True),
    info={"backed_up": False},
)
