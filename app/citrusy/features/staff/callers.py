"""A caller with a staff key, or at the command line."""

from dataclasses import dataclass

from citrusy.db.session import Transaction
from citrusy.errors import Unauthorized
from citrusy.features.access.callers import Caller
from citrusy.features.staff import statements


@dataclass(slots=True)
class StaffCaller(Caller):
    name: str
    role: str
    key_hash: bytes | None

    @property
    def signature(self) -> str:
        return self.key_hash.hex() if self.key_hash else self.name

    async def hold(self, tx: Transaction) -> None:
        if self.key_hash and not await statements.hold_key(tx, self.key_hash):
            raise Unauthorized("This staff key has just been removed.")


COMMAND_LINE = StaffCaller("", None, "command line", "admin", None)
