"""Who is staff, and what each role may do. No key is ever cached."""

from collections.abc import Collection
from typing import Literal

from citrusy.core import keys
from citrusy.core.context import Context
from citrusy.db.session import Duplicate
from citrusy.errors import CitrusyError, Forbidden, NotFound, Unauthorized
from citrusy.features.players.names import checked_name
from citrusy.features.staff import statements
from citrusy.features.staff.action_log import log_action
from citrusy.features.staff.callers import COMMAND_LINE, StaffCaller
from citrusy.settings import rates

Role = Literal["moderator", "backend", "admin"]

_MAX_NAME = 40


async def admit(
    context: Context, address: str, key: str | None, roles: Collection[str]
) -> StaffCaller:
    """An admin may do all. A right key is never held up by others' wrong ones."""
    key_hash = keys.digest(key or "")
    member = await statements.member_by_key(context.db, key_hash) if key else None
    if member is None:
        context.limits.count_in_worker(rates.REQUESTS, address)
        if key:
            await context.limits.count_in_database(context.db, rates.WRONG_STAFF_KEYS, address)
        raise Unauthorized(
            "This needs a staff key, sent as 'Authorization: Bearer <key>'. "
            "`citrusy staff add` makes one."
        )
    if member.role != "admin" and member.role not in roles:
        needed = " or ".join([*roles, "admin"])
        raise Forbidden(f"This needs the role {needed}, and yours is {member.role}.")
    return StaffCaller(address, None, member.name, member.role, key_hash)


async def add_member(context: Context, typed_name: str, role: Role) -> str:
    """Gives the key, which is not stored."""
    name, key = checked_name(typed_name, _MAX_NAME), keys.new_staff_key()
    taken = CitrusyError(f"The name {name!r} is taken. Choose another, or remove that one first.")
    if name == COMMAND_LINE.name:
        raise taken
    try:
        async with context.db.write() as tx:
            await statements.add_member(
                tx, statements.Member(name, role, context.clock()), keys.digest(key)
            )
            await log_action(
                tx, COMMAND_LINE, context.clock(), "add_staff", detail=f"{name} ({role})"
            )
    except Duplicate:
        raise taken from None
    return key


async def remove_member(context: Context, typed_name: str) -> None:
    name = checked_name(typed_name, _MAX_NAME)
    async with context.db.write() as tx:
        if not await statements.delete_member(tx, name):
            raise NotFound(f"No member of staff is called {name!r}. See `citrusy staff list`.")
        await log_action(tx, COMMAND_LINE, context.clock(), "remove_staff", detail=name)
