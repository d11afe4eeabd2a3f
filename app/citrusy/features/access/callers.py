"""Who is asking. No token and no ban is ever cached."""

from dataclasses import dataclass

from citrusy.core import keys
from citrusy.core.context import Context
from citrusy.db.session import Session, Transaction
from citrusy.errors import Banned, Unauthorized
from citrusy.features.access import statements
from citrusy.features.players.statements import Player
from citrusy.settings import rates


@dataclass(slots=True)
class Caller:
    """Anyone. `address` is what the rate limits count by."""

    address: str
    player: Player | None

    @property
    def player_id(self) -> str | None:
        return self.player.id if self.player else None

    @property
    def signature(self) -> str:
        """What tells this caller from all others who have a token or a key."""
        return self.player_id or ""

    def as_anyone(self) -> "Caller":
        return Caller(self.address, None)

    async def hold(self, tx: Transaction) -> None:
        """Check the caller's token or key again, and keep it valid until the transaction ends."""


@dataclass(slots=True)
class PlayerCaller(Caller):
    """A caller who sent a valid token."""

    player: Player
    token_hash: bytes

    async def hold(self, tx: Transaction) -> None:
        self.player = _known(await statements.lock_by_token(tx, self.token_hash))


async def identify(context: Context, address: str, token: str | None) -> Caller:
    """Count the request, and find its player. A token that is sent must be valid."""
    context.limits.count_in_worker(rates.REQUESTS, address)
    if token is None:
        return Caller(address, None)
    token_hash = keys.digest(token)
    player = await statements.player_of_token(context.db, token_hash)
    return with_token(context, address, token_hash, player)


def with_token(
    context: Context, address: str, token_hash: bytes, found: Player | None
) -> PlayerCaller:
    """The caller whose token was looked up, and led to this player or to none."""
    player = _known(found)
    context.limits.count_in_worker(rates.PLAYER_REQUESTS, player.id)
    return PlayerCaller(address, player, token_hash)


async def check_again(session: Session, caller: Caller) -> None:
    if isinstance(caller, PlayerCaller):
        refuse_if_banned(_known(await statements.player_of_token(session, caller.token_hash)))


def signed_in(caller: Caller) -> PlayerCaller:
    if not isinstance(caller, PlayerCaller):
        raise Unauthorized(
            "This needs a token. Get one from POST /v1/players, "
            "and send it as 'Authorization: Bearer <token>'."
        )
    return caller


def refuse_if_banned(player: Player | None) -> None:
    if player and player.banned_at is not None:
        raise Banned("This player is banned. You can still export or erase your data.")


def _known(player: Player | None) -> Player:
    if player is None:
        raise Unauthorized(
            "This token is not valid. Send it as 'Authorization: Bearer <token>', "
            "or get a new one with your recovery code from POST /v1/tokens."
        )
    return player
