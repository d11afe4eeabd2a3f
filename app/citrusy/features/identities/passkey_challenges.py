"""The challenges that passkeys sign.

Anyone may ask for one, so asking stores nothing: a challenge carries its own expiry, and an HMAC
under a secret that all servers share. Only a valid answer is stored, so that it works once.
"""

import hmac
import secrets

from citrusy.clock import HOUR, MINUTE, Instant
from citrusy.db.session import Database, Transaction
from citrusy.errors import InvalidIdentity
from citrusy.features.identities import statements

LIFETIME = 10 * MINUTE
_TIME_BYTES = 8
_RANDOM_BYTES = 16
_CLOCKS_MAY_DIFFER = HOUR


async def issue(db: Database, player_id: str | None, now: Instant) -> bytes:
    """For adding a passkey to this player or, with `None`, for signing in."""
    while (secret := await statements.read_passkey_secret(db)) is None:
        await statements.add_passkey_secret(db, secrets.token_bytes(32))
    content = (now + LIFETIME).to_bytes(_TIME_BYTES) + secrets.token_bytes(_RANDOM_BYTES)
    return _signed(secret, content, player_id)


async def use_up(tx: Transaction, challenge: bytes, player_id: str | None, now: Instant) -> None:
    secret = await statements.read_passkey_secret(tx)
    content = challenge[: _TIME_BYTES + _RANDOM_BYTES]
    if secret is None or not hmac.compare_digest(challenge, _signed(secret, content, player_id)):
        raise _refusal("was not issued for this request")
    expires_at = int.from_bytes(content[:_TIME_BYTES])
    if now >= expires_at:
        raise _refusal("has expired")
    if not await statements.add_passkey_answer(tx, content, expires_at + _CLOCKS_MAY_DIFFER):
        raise _refusal("was already used")


def _signed(secret: bytes, content: bytes, player_id: str | None) -> bytes:
    return content + hmac.digest(secret, content + (player_id or "").encode(), "sha256")


def _refusal(cause: str) -> InvalidIdentity:
    return InvalidIdentity(f"The passkey's challenge {cause}. Get new options, and try again.")
