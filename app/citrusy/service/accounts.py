"""A player's own account: signing up, in and out, renaming and erasing."""

from citrusy.clock import Clock
from citrusy.errors import InvalidCode, NameTaken
from citrusy.service import keys
from citrusy.service.access import lock, lock_active
from citrusy.service.leagues import leave_all
from citrusy.service.limits import SIGN_UPS_BY_ADDRESS, Limits
from citrusy.service.names import PlayerName, made_up_name, player_name
from citrusy.service.views.boards import PlayerRef
from citrusy.service.views.players import NewPlayer, NewRecoveryCode, NewToken
from citrusy.store import contests, players, scoring
from citrusy.store.players import Player
from citrusy.store.session import Database, Duplicate, Transaction

_NAME_TAKEN = "This name is taken, or looks too much like one that is. Choose another."


class Accounts:
    def __init__(self, db: Database, clock: Clock, limits: Limits) -> None:
        self._db = db
        self._clock = clock
        self._limits = limits

    async def sign_up(self, address: str, typed_name: str | None) -> NewPlayer:
        while True:
            name = made_up_name() if typed_name is None else player_name(typed_name)
            try:
                return await self._add_player(address, name)
            except Duplicate:
                if typed_name is not None:
                    raise NameTaken(_NAME_TAKEN) from None

    async def sign_in(self, address: str, typed_code: str) -> NewToken:
        """A banned player gets a token too: they need it to export or erase their data."""
        code_hash = keys.digest(keys.read_code(typed_code))
        async with self._limits.guess(address), self._db.write() as tx:
            player = await tx.first(players.LOCK_BY_RECOVERY_HASH, hash=code_hash)
            if player is None:
                raise InvalidCode("No player has this recovery code. It may have been replaced.")
            await tx.run(players.MAKE_ROOM_FOR_TOKEN, player_id=player.id)
            return NewToken(await self._add_token(tx, player.id), PlayerRef(player.id, player.name))

    async def sign_out(self, token: str) -> None:
        await self._db.run(players.DELETE_TOKEN, hash=keys.digest(token))

    async def rename(self, player: Player, typed_name: str) -> Player:
        async with self._db.write() as tx:
            await lock_active(tx, player)
            return await set_name(tx, player, typed_name)

    async def replace_recovery_code(
        self, player: Player, only_token: str | None
    ) -> NewRecoveryCode:
        """With `only_token`, every other token of the player stops working."""
        async with self._db.write() as tx:
            await lock_active(tx, player)
            if only_token is not None:
                kept = keys.digest(only_token)
                await tx.run(players.DELETE_OTHER_TOKENS, player_id=player.id, kept=kept)
            return NewRecoveryCode(await set_new_recovery_code(tx, player))

    async def erase(self, player: Player) -> None:
        async with self._db.write() as tx:
            await lock(tx, player)
            await leave_all(tx, player)
            await tx.run(contests.DISOWN, player_id=player.id)
            await scoring.remove_player(tx, player.id)
            await tx.run(players.DELETE, id=player.id)

    async def _add_player(self, address: str, name: PlayerName) -> NewPlayer:
        player_id, code = keys.new_id(), keys.new_recovery_code()
        async with self._db.write() as tx:
            await self._limits.spend(tx, SIGN_UPS_BY_ADDRESS, address)
            await tx.run(
                players.ADD,
                id=player_id,
                recovery_hash=keys.digest(code),
                created_at=self._clock(),
                **name._asdict(),
            )
            return NewPlayer(player_id, name.name, await self._add_token(tx, player_id), code)

    async def _add_token(self, tx: Transaction, player_id: str) -> str:
        token = keys.new_token()
        await tx.run(
            players.ADD_TOKEN,
            hash=keys.digest(token),
            player_id=player_id,
            created_at=self._clock(),
        )
        return token


async def set_name(tx: Transaction, player: Player, typed_name: str) -> Player:
    name = player_name(typed_name)
    try:
        await tx.run(players.RENAME, id=player.id, **name._asdict())
    except Duplicate:
        raise NameTaken(_NAME_TAKEN) from None
    return player._replace(name=name.name)


async def set_new_recovery_code(tx: Transaction, player: Player) -> str:
    code = keys.new_recovery_code()
    await tx.run(players.SET_RECOVERY_HASH, id=player.id, recovery_hash=keys.digest(code))
    return code
