"""Puts results on the boards as fast as it can, with no HTTP and no rules, and prints the rate.

Each commit that is measured runs its own copy of this file. Its input is JSON: the database's URL,
how many run at once, and for each transaction the fields of its credits.
"""

import asyncio
import json
import sys
import time
from typing import Any

import uvloop

from citrusy.db.opening import open_database
from citrusy.features.boards import scoring
from citrusy.settings import Settings


async def _finish_all(url: str, at_once: int, finishes: list[list[Any]]) -> float:
    waiting = iter(finishes)
    async with open_database(Settings(database_url=url, database_connections=at_once)) as db:
        connected = asyncio.Barrier(at_once)

        async def finish() -> float:
            async with db.write():
                await connected.wait()
            began = time.perf_counter()
            for credits_ in waiting:
                async with db.write() as tx:
                    await scoring.add(tx, [scoring.Credit(*fields) for fields in credits_])
            return began

        began = min(await asyncio.gather(*(finish() for _ in range(at_once))))
        return len(finishes) / (time.perf_counter() - began)


if __name__ == "__main__":
    print(uvloop.run(_finish_all(*json.load(sys.stdin))))
