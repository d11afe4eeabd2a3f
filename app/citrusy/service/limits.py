"""Rate limits. They sit above what a class of 40 behind one address needs.

Plain rates are counted in each worker's memory. Sign-ups and guesses are counted in the database,
so that neither more workers nor a restart hands out more of them.
"""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from citrusy.clock import HOUR, MINUTE, SECOND, Clock, Instant
from citrusy.errors import InvalidCode, RateLimited
from citrusy.service.keys import digest
from citrusy.store import quotas
from citrusy.store.session import Database, Session


class Rate(NamedTuple):
    what: str
    most: int
    window: int = MINUTE


REQUESTS_BY_ADDRESS = Rate("requests from your address", 6000)
REQUESTS_BY_PLAYER = Rate("requests", 600)
CREATIONS_BY_ADDRESS = Rate("new games, challenges and leagues from your address", 400)
CREATIONS_BY_PLAYER = Rate("new games, challenges and leagues", 60)
SOLVING_BY_ADDRESS = Rate("hints and analyses from your address", 400)
SOLVING_BY_PLAYER = Rate("hints and analyses", 30)
DOWNLOADS_BY_ADDRESS = Rate("records and exports from your address", 100)
SIGN_UPS_BY_ADDRESS = Rate("sign-ups from your address", 120, HOUR)
GUESSES_BY_ADDRESS = Rate("wrong codes from your address", 80, 10 * MINUTE)
GUESSES_BY_PLAYER = Rate("wrong codes", 10, 10 * MINUTE)


class Limits:
    def __init__(self, db: Database, clock: Clock, *, enabled: bool) -> None:
        self._db = db
        self._clock = clock
        self.enabled = enabled
        self._minute = 0
        self._counts: Counter[tuple[Rate, str]] = Counter()

    def count(self, rate: Rate, who: str) -> None:
        """Count one use in this worker. All counts are dropped as the minute turns."""
        if not self.enabled:
            return
        now = self._clock()
        if now // MINUTE != self._minute:
            self._minute = now // MINUTE
            self._counts.clear()
        self._counts[rate, who] += 1
        if self._counts[rate, who] > rate.most:
            raise _refusal(rate, MINUTE - now % MINUTE)

    async def spend(self, session: Session, rate: Rate, who: str) -> None:
        """Count one use in the database. It is undone if the transaction is."""
        if not self.enabled:
            return
        now = self._clock()
        key = _key(rate, who)
        usage = await session.one(quotas.SPEND, key=key, now=now, resets_at=now + rate.window)
        if usage.used > rate.most:
            raise _refusal(rate, usage.resets_at - now)

    @asynccontextmanager
    async def guess(self, address: str, player_id: str | None = None) -> AsyncIterator[None]:
        """Around a try of a code. It is counted beforehand, so that many tries at once cannot
        slip through together, and given back unless the code proves wrong."""
        if not self.enabled:
            yield
            return
        charges = [(GUESSES_BY_ADDRESS, address)]
        if player_id:
            charges.append((GUESSES_BY_PLAYER, player_id))
        async with self._db.write() as tx:
            for rate, who in charges:
                await self.spend(tx, rate, who)
        try:
            yield
        except InvalidCode:
            charges.clear()
            raise
        finally:
            for rate, who in charges:
                await self._db.run(quotas.REFUND, key=_key(rate, who))


def _key(rate: Rate, who: str) -> bytes:
    return digest(f"{rate.what}:{who}")


def _refusal(rate: Rate, wait: Instant) -> RateLimited:
    seconds = wait // SECOND + 1
    return RateLimited(f"Too many {rate.what}. Try again in {seconds} s.", seconds)
