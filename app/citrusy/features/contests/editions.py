"""The editions that this server deals from, or once did."""

import json

from citrusy.core.context import Context, per_worker
from citrusy.db.session import Session
from citrusy.engine import Edition
from citrusy.errors import NotFound
from citrusy.features.contests import statements


@per_worker
def current(context: Context) -> Edition:
    edition = context.settings.load_edition()
    _known(context)[edition.id] = edition
    return edition


async def store_current(context: Context, session: Session) -> None:
    edition = current(context)
    if await statements.edition(session, edition.id) is None:
        await statements.add_edition(session, edition.id, json.dumps(edition.to_data()))


async def get(context: Context, edition_id: str) -> Edition:
    known = _known(context)
    if edition_id not in known:
        # PostgreSQL would refuse a NUL, and not just fail to find it.
        content = await statements.edition(context.db, edition_id.replace("\0", " "))
        if content is None:
            raise NotFound("There is no such edition. Try /v1/editions/current.")
        known[edition_id] = Edition.from_data(json.loads(content))
    return known[edition_id]


@per_worker
def _known(_: Context) -> dict[str, Edition]:
    """An edition is named by the hash of its content, so one that was read once stays true."""
    return {}
