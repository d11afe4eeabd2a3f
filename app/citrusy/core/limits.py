"""Counts against the rate limits.

Plain rates are counted in each worker's memory. Sign-ups, guesses and what is stored are counted in
the database, so that neither more workers nor a restart hands out more of them. A library would not
do: these counts must be part of our transactions, and all must follow our clock.
"""

from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from typing import TypeVar

from citrusy.clock import MINUTE, SECOND, Clock, Instant
from citrusy.core import statements
from citrusy.core.keys import digest
from citrusy.db.session import Database, Session
from citrusy.errors import RateLimited
from citrusy.settings import rates
from citrusy.settings.rates import Rate

_Found = TypeVar("_Found")


class Limits:
    def __init__(self, db: Database, clock: Clock, setting: bool | Mapping[str, int]) -> None:
        self._db = db
        self._clock = clock
        self._enabled = setting is not False
        self._set_by_name = {} if isinstance(setting, bool) else setting
        self._minute = 0
        self._counts: Counter[tuple[str, str]] = Counter()

    def most(self, rate: Rate) -> int | None:
        return self._set_by_name.get(rate.id, rate.most) if self._enabled else None

    def count_in_worker(self, rate: Rate, who: str) -> None:
        """All counts are dropped as the minute turns."""
        if (most := self.most(rate)) is None:
            return
        now = self._clock()
        if now // MINUTE != self._minute:
            self._minute = now // MINUTE
            self._counts.clear()
        self._counts[rate.id, who] += 1
        if self._counts[rate.id, who] > most:
            raise _refusal(rate, MINUTE - now % MINUTE)

    def count_creation(self, address: str, player_id: str | None) -> None:
        if player_id:
            self.count_in_worker(rates.PLAYER_CREATIONS, player_id)
        self.count_in_worker(rates.CREATIONS, address)

    def count_solving(self, address: str, player_or_game_id: str) -> None:
        self.count_in_worker(rates.PLAYER_SOLVING, player_or_game_id)
        self.count_in_worker(rates.SOLVING, address)

    async def count_in_database(
        self, session: Session, rate: Rate, who: str, uses: int = 1
    ) -> None:
        """The count is undone if the transaction is."""
        if (most := self.most(rate)) is None:
            return
        now = self._clock()
        usage = await statements.spend(session, _key(rate, who), uses, now, now + rate.window)
        if usage.used > most:
            raise _refusal(rate, usage.resets_at - now)

    async def count_storage(
        self, session: Session, address: str, player_id: str | None, kilobytes: int
    ) -> None:
        """Whatever a caller can pile up must be counted here, at about the room that it takes."""
        rate, who = (rates.PLAYER_STORAGE, player_id) if player_id else (rates.STORAGE, address)
        await self.count_in_database(session, rate, who, kilobytes)

    async def try_invite_code(
        self,
        address: str,
        player_id: str | None,
        code: str,
        look_up: Callable[[Session], Awaitable[_Found | None]],
    ) -> _Found | None:
        """Look a code up, and count it if it is a new wrong one. Past the limit, a right one waits.

        A try is counted first and taken back in the same transaction. So many guesses at once
        cannot slip through together, and nobody ever sees a right code counted.
        """
        if not self._enabled:
            return await look_up(self._db)
        charges = [(rates.WRONG_CODES, address)]
        if player_id:
            charges.append((rates.PLAYER_WRONG_CODES, player_id))
        async with self._db.write() as tx:
            for rate, who in charges:
                await self.count_in_database(tx, rate, who)
            found = await look_up(tx)
            for rate, who in charges:
                if found is not None or await self._is_repeated(tx, rate, f"{who} {code}"):
                    await statements.refund(tx, _key(rate, who))
        return found

    async def _is_repeated(self, session: Session, rate: Rate, what: str) -> bool:
        now = self._clock()
        usage = await statements.spend(session, _key(rate, what), 1, now, now + rate.window)
        return usage.used > 1


def _key(rate: Rate, who: str) -> bytes:
    return digest(f"{rate.id}:{who}")


def _refusal(rate: Rate, wait: Instant) -> RateLimited:
    seconds = wait // SECOND + 1
    return RateLimited(f"Too many {rate.what}. Try again in {seconds} s.", seconds)
