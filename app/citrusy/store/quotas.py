"""Counters for the limits that must hold across workers and restarts."""

from typing import NamedTuple

from sqlalchemy import bindparam, case, delete, update

from citrusy.clock import Instant
from citrusy.store.query import Command, InsertInto, Query, Upsert, parameters
from citrusy.store.tables import quotas


class Usage(NamedTuple):
    used: int
    resets_at: Instant


_lapsed = quotas.c.resets_at <= bindparam("now")


def _spend(insert: InsertInto) -> Upsert:
    new = insert(quotas).values(used=1, **parameters("key", "resets_at"))
    return new.on_conflict_do_update(
        index_elements=[quotas.c.key],
        set_={
            "used": case((_lapsed, 1), else_=quotas.c.used + 1),
            "resets_at": case((_lapsed, new.excluded.resets_at), else_=quotas.c.resets_at),
        },
    )


SPEND = Query(lambda insert: _spend(insert).returning(quotas.c.used, quotas.c.resets_at), Usage)

REFUND = Command(
    update(quotas)
    .where(quotas.c.key == bindparam("key"), quotas.c.used > 0)
    .values(used=quotas.c.used - 1)
)

DELETE_LAPSED = Command(delete(quotas).where(_lapsed))
