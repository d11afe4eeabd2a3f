"""The transaction in which a caller's change is made, if it takes more than one statement.

A use case first *prepares*: it does whatever may wait or write by itself, such as finding a
contest or running the solver. It then hands `commit` a function that *applies* the change and
builds the answer. So whatever must commit together with a change can join it here.

Two rules keep all writes free of deadlocks. Inside a transaction, wait for nothing else. And lock
rows in one order: the caller, their retry's key, another player, the turn to erase or to close
reports, leagues, the site, the contest, the game, entries, counts.
"""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from citrusy.core.context import Context
from citrusy.core.retries import Retry
from citrusy.db.session import Transaction
from citrusy.errors import RateLimited
from citrusy.features.access.callers import Caller, refuse_if_banned

_Result = TypeVar("_Result")


async def commit(
    context: Context,
    caller: Caller,
    apply: Callable[[Transaction], Awaitable[_Result]],
    retry: Retry[_Result] | None = None,
    *,
    even_if_banned: bool = False,
    even_past_the_limit: bool = False,
) -> _Result:
    """Apply a change in one transaction, and keep its answer there for a `retry`.

    By the time that `apply` runs, `caller.player` is locked and up to date. A kept answer counts
    against the day's limit on storage. A change that is made `even_past_the_limit` then goes
    without, so it must do no harm when it is made twice.
    """
    async with context.db.write() as tx:
        await caller.hold(tx)
        if not even_if_banned:
            refuse_if_banned(caller.player)
        if retry is None:
            return await apply(tx)
        await retry.claim(tx)
        result = await apply(tx)
        content, about = retry.seal(result)
        owner, kilobytes = about or caller.player_id, 1 + len(content) // 1000
        try:
            await context.limits.count_storage(tx, caller.address, owner, kilobytes)
        except RateLimited:
            if not even_past_the_limit:
                raise
            await retry.release(tx)
        else:
            await retry.keep(tx, content, owner)
        return result
