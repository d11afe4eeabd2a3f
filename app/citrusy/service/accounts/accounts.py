"""A player's own account: signing up, in and out, renaming and erasing."""

from contextlib import suppress

from citrusy.clock import Clock
from citrusy.errors import InvalidCode, NameLocked, NameTaken, SignUpClosed
from citrusy.service import keys
from citrusy.service.accounts import views
from citrusy.service.accounts.admission import add_device, add_player
from citrusy.service.accounts.erasure import erase
from citrusy.service.accounts.profiles import Profiles
from citrusy.service.callers import Caller, PlayerCaller
from citrusy.service.identities.links import unlink_all_added
from citrusy.service.limits import Limits
from citrusy.service.players import naming
from citrusy.service.players.changes import commit
from citrusy.service.players.names import made_up_name, player_name
from citrusy.service.players.words import require_allowed
from citrusy.settings.rates import SIGN_UPS, WRONG_CODES
from citrusy.store import accounts
from citrusy.store.driver.session import Database, Transaction
from citrusy.store.players import Player, PlayerName

_WRONG_CODE = "No player has this recovery code. It may have been replaced."


class Accounts:
    def __init__(
        self,
        db: Database,
        clock: Clock,
        limits: Limits,
        profiles: Profiles,
        *,
        sign_up_closed: bool,
    ) -> None:
        self._db = db
        self._clock = clock
        self._limits = limits
        self._profiles = profiles
        self._sign_up_closed = sign_up_closed

    async def sign_up(
        self, caller: Caller, typed_name: str | None, language: str | None = None
    ) -> views.NewPlayer:
        if self._sign_up_closed:
            raise SignUpClosed("This server takes no new guests. Sign in through its app or site.")
        if typed_name is not None:
            await require_allowed(self._db, (name := player_name(typed_name)).name)
            return await self._add_player(caller, name)
        while True:
            with suppress(NameTaken):
                return await self._add_player(caller, made_up_name(language))

    async def sign_in(self, caller: Caller, typed_code: str) -> views.NewToken:
        """The limit never holds up a right code, which is too long to guess."""
        caller = caller.as_anyone()
        code_hash = keys.digest(keys.read_recovery_code(typed_code))

        async def apply(tx: Transaction) -> views.NewToken:
            player = await accounts.lock_by_recovery_hash(tx, code_hash)
            if player is None:
                raise InvalidCode(_WRONG_CODE)
            return await add_device(tx, player, self._clock())

        if await accounts.by_recovery_hash(self._db, code_hash) is None:
            await self._limits.count_in_database(self._db, WRONG_CODES, caller.address)
            raise InvalidCode(_WRONG_CODE)
        return await commit(self._db, caller, apply)

    async def check_recovery_code(self, player: Player, typed_code: str) -> views.CodeCheck:
        """It tells only of the caller's own code, so it is no way to guess at others'."""
        code_hash = keys.digest(keys.read_recovery_code(typed_code))
        owner = await accounts.by_recovery_hash(self._db, code_hash)
        return views.CodeCheck(valid=owner is not None and owner.id == player.id)

    async def sign_out(self, caller: PlayerCaller) -> None:
        await accounts.delete_token(self._db, caller.token_hash)

    async def update(self, caller: PlayerCaller, typed_name: str | None) -> views.Profile:
        if typed_name is None:
            return await self._profiles.of(caller.player)
        name = player_name(typed_name)

        async def apply(tx: Transaction) -> Player:
            if caller.player.name_locked_at is not None:
                raise NameLocked("Staff have locked your name, so you cannot change it.")
            if name.name != caller.player.name:
                await require_allowed(tx, name.name)
            return await naming.rename(tx, caller.player, name)

        return await self._profiles.of(await commit(self._db, caller, apply))

    async def replace_recovery_code(
        self, caller: PlayerCaller, *, revoke_other_tokens: bool
    ) -> views.NewRecoveryCode:
        async def apply(tx: Transaction) -> views.NewRecoveryCode:
            if revoke_other_tokens:
                await take_back(tx, caller.player, kept_token=caller.token_hash)
            return views.NewRecoveryCode(await set_new_recovery_code(tx, caller.player))

        return await commit(self._db, caller, apply)

    async def erase(self, caller: PlayerCaller) -> None:
        await commit(self._db, caller, lambda tx: erase(tx, caller.player), even_if_banned=True)
        await self._db.scrub()

    async def _add_player(self, caller: Caller, name: PlayerName) -> views.NewPlayer:
        async def apply(tx: Transaction) -> views.NewPlayer:
            await self._limits.count_in_database(tx, SIGN_UPS, caller.address)
            return await add_player(tx, name, self._clock())

        return await commit(self._db, caller.as_anyone(), apply)


async def take_back(tx: Transaction, player: Player, kept_token: bytes = b"") -> None:
    """Shut out whoever else has got in: by a token, or by an identity that they have linked."""
    await accounts.delete_other_tokens(tx, player.id, kept=kept_token)
    await unlink_all_added(tx, player.id)


async def set_new_recovery_code(tx: Transaction, player: Player) -> str:
    code = keys.new_recovery_code()
    await accounts.set_recovery_hash(tx, player.id, keys.digest(code))
    return code
