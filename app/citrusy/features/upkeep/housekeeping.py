"""Deletes what has expired. Nothing waits for this: readers already pass over such rows."""

from citrusy.core import statements as core_rows
from citrusy.core.chores import Chore
from citrusy.core.context import Context
from citrusy.features.games import deletion_statements as game_rows
from citrusy.features.identities import statements as identity_rows


async def _keep_house(context: Context) -> None:
    db, clock = context.db, context.clock
    for delete_some in (
        game_rows.delete_some_expired,
        core_rows.delete_some_lapsed_answers,
        identity_rows.delete_some_expired_tries,
    ):
        while await delete_some(db, clock()):
            pass
    await identity_rows.delete_expired_passkey_answers(db, clock())
    await core_rows.delete_lapsed_quotas(db, clock())
    await db.scrub()


CHORE = Chore(_keep_house, "Expired rows could not be deleted.", rest_seconds=600)
