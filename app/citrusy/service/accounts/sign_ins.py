"""Signing in with an identity. A provider's or a studio's user becomes a player the first time."""

from collections.abc import Awaitable, Callable

from citrusy.clock import Clock
from citrusy.errors import IdentityTaken, InvalidRequest, NameTaken, SignUpClosed
from citrusy.service import keys
from citrusy.service.accounts.admission import add_device, add_player
from citrusy.service.accounts.views import NewToken
from citrusy.service.callers import Caller, StaffCaller
from citrusy.service.identities import credentials, links
from citrusy.service.identities.identities import Identities
from citrusy.service.identities.passkeys import SentPasskey
from citrusy.service.limits import Limits
from citrusy.service.players.access import refuse_if_banned
from citrusy.service.players.changes import commit
from citrusy.service.players.names import made_up_name, player_name
from citrusy.service.players.views import PlayerRef
from citrusy.service.players.words import require_allowed
from citrusy.settings.rates import SIGN_UPS
from citrusy.store import accounts, identities
from citrusy.store.driver.session import Database, Duplicate, Transaction
from citrusy.store.identities import Credential
from citrusy.store.players import PlayerName


class SignIns:
    def __init__(self, db: Database, clock: Clock, limits: Limits, identities_: Identities) -> None:
        self._db = db
        self._clock = clock
        self._limits = limits
        self._identities = identities_

    async def with_passkey(self, caller: Caller, passkey: SentPasskey) -> NewToken:
        assertion = self._identities.passkeys.read_assertion(passkey)

        async def apply(tx: Transaction) -> NewToken:
            player = await self._identities.passkeys.lock_signer(tx, assertion)
            return await add_device(tx, player, self._clock())

        return await commit(self._db, caller.as_anyone(), apply)

    async def with_id_token(self, caller: Caller, id_token: str, nonce: str | None) -> NewToken:
        user = await self._identities.check_id_token(id_token, nonce)
        credential = user.credential

        async def first_time(tx: Transaction) -> NewToken:
            if user.is_anonymous and self._identities.sign_up_closed:
                raise SignUpClosed(
                    "This server takes no new guests, and the ID token's user is anonymous. "
                    "Sign in with an account."
                )
            await self._limits.count_in_database(tx, SIGN_UPS, caller.address)
            return await self._add_player(tx, credential, made_up_name())

        return await self._sign_in(caller.as_anyone(), credential, first_time, name_is_ours=True)

    async def with_external_id(
        self, staff: StaffCaller, external_id: str, typed_name: str | None, player_token: str | None
    ) -> NewToken:
        credential = credentials.of_studio(external_id)

        async def first_time(tx: Transaction) -> NewToken:
            if player_token is not None:
                return await self._link_guest(tx, credential, player_token)
            if typed_name is None:
                return await self._add_player(tx, credential, made_up_name())
            await require_allowed(tx, (name := player_name(typed_name)).name)
            return await self._add_player(tx, credential, name)

        return await self._sign_in(staff, credential, first_time, name_is_ours=typed_name is None)

    async def _sign_in(
        self,
        caller: Caller,
        credential: Credential,
        first_time: Callable[[Transaction], Awaitable[NewToken]],
        *,
        name_is_ours: bool,
    ) -> NewToken:
        """If first sign-ins race, each loser begins again and finds the winner's player."""

        async def apply(tx: Transaction) -> NewToken:
            if (owner := await links.lock_owner(tx, credential.hash)) is None:
                return await first_time(tx)
            await identities.note_use(tx, owner.identity.id, self._clock())
            return await add_device(tx, owner.player, self._clock())

        while True:
            try:
                return await commit(self._db, caller, apply)
            except Duplicate:
                continue
            except (NameTaken, IdentityTaken) as refusal:
                another_name_will_do = name_is_ours and isinstance(refusal, NameTaken)
                if not (
                    another_name_will_do or await identities.by_hash(self._db, credential.hash)
                ):
                    raise

    async def _add_player(
        self, tx: Transaction, credential: Credential, name: PlayerName
    ) -> NewToken:
        player = await add_player(tx, name, now := self._clock())
        await links.link_first(tx, player.id, credential, now)
        return NewToken(player.token, PlayerRef(player.id, player.name), created=True)

    async def _link_guest(self, tx: Transaction, credential: Credential, token: str) -> NewToken:
        if (guest := await accounts.lock_by_token(tx, keys.digest(token.strip()))) is None:
            message = "No player has this token. Leave it out to make a new player."
            raise InvalidRequest("player_token", message)
        refuse_if_banned(guest)
        await links.link(tx, guest.id, credential, now := self._clock())
        return await add_device(tx, guest, now)
