"""Makes a request with an `Idempotency-Key` take effect once, and give one answer.

The answer is stored in the transaction of the change itself, so neither can be there without the
other. It is sealed under the key, of which only a hash is stored.
"""

import hmac
import json
import secrets
import zlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from citrusy.clock import DAY, Clock
from citrusy.core import statements
from citrusy.db.session import Session, Transaction
from citrusy.errors import IdempotencyKeyReused, Unavailable

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

_Result = TypeVar("_Result")

KEPT_FOR = DAY

_VERSION = 1
_NONCE_BYTES = 12


class Answer(NamedTuple):
    """An answer as it is sent. It is erased with the player whom it is `about`, if any."""

    status: int
    body: str
    media_type: str = "application/json"
    location: str | None = None
    about: str | None = None


class Sealed(NamedTuple):
    content: bytes
    about: str | None


class AlreadyAnswered(Exception):
    def __init__(self, answer: Answer) -> None:
        super().__init__()
        self.answer = answer


class Retry(Generic[_Result]):
    """One request that has a key. `owner` is the player or member of staff who sent it, if any,
    and `present` turns the use case's result into the answer."""

    def __init__(
        self, clock: Clock, owner: str, key: str, request: str, present: Callable[[_Result], Answer]
    ) -> None:
        secret = f"{owner}\n{key}".encode()
        self._key_hash = hmac.digest(secret, b"find", "sha256")
        self._sealing_key = hmac.digest(secret, b"seal", "sha256")
        self._request_hash = hmac.digest(secret, request.encode(), "sha256").hex()
        self._clock = clock
        self._present = present
        self.answer: Answer | None = None

    async def raise_if_answered(self, session: Session) -> None:
        if not (sealed := await statements.sealed_answer(session, self._key_hash, self._clock())):
            return
        packed = self._cipher().decrypt(sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:], None)
        version, request_hash, *answer = json.loads(zlib.decompress(packed))
        if version != _VERSION:
            raise Unavailable("A newer Citrusy answered this request. The server needs an upgrade.")
        if request_hash != self._request_hash:
            raise IdempotencyKeyReused(
                "This Idempotency-Key was first sent with another request. Use a new key."
            )
        raise AlreadyAnswered(Answer(*answer))

    async def claim(self, tx: Transaction) -> None:
        now = self._clock()
        while not await statements.claim_key(tx, self._key_hash, now, now + KEPT_FOR):
            await self.raise_if_answered(tx)
            now = self._clock()  # it has just lapsed, or gone with its player

    def seal(self, result: _Result) -> Sealed:
        answer = self.answer = self._present(result)
        form = [
            _VERSION,
            self._request_hash,
            answer.status,
            answer.body,
            answer.media_type,
            answer.location,
        ]
        packed = zlib.compress(json.dumps(form).encode(), level=1)
        nonce = secrets.token_bytes(_NONCE_BYTES)
        return Sealed(nonce + self._cipher().encrypt(nonce, packed, None), answer.about)

    async def keep(self, tx: Transaction, content: bytes, player_id: str | None) -> None:
        await statements.keep_answer(tx, self._key_hash, content, player_id)

    async def release(self, tx: Transaction) -> None:
        await statements.release_key(tx, self._key_hash)

    def _cipher(self) -> "AESGCM":
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        return AESGCM(self._sealing_key)
