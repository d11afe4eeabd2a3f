"""What belongs to the server as a whole: its calendar, and the editions it has dealt from."""

from typing import NamedTuple

from sqlalchemy import bindparam, select

from citrusy.store.query import Command, Query, columns, parameters
from citrusy.store.tables import editions, site


class Site(NamedTuple):
    timezone: str
    first_date: str


GET = Query(select(*columns(site, Site._fields)), Site)

FOUND = Command(
    lambda insert: insert(site).values(id=1, **parameters(*Site._fields)).on_conflict_do_nothing()
)

EDITION = Query(select(editions.c.content).where(editions.c.id == bindparam("id")), str)

ADD_EDITION = Command(
    lambda insert: insert(editions).values(parameters("id", "content")).on_conflict_do_nothing()
)
