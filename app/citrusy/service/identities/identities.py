"""A player's identities: linking, listing and unlinking them."""

from typing import TYPE_CHECKING, NamedTuple

from citrusy.clock import Clock
from citrusy.errors import InvalidIdentity, NotFound
from citrusy.service.callers import PlayerCaller
from citrusy.service.identities import links, passkey_challenges, views
from citrusy.service.identities.credentials import ProviderUser
from citrusy.service.identities.passkeys import Passkeys, SentPasskey
from citrusy.service.players.changes import commit
from citrusy.settings import Settings
from citrusy.store import identities
from citrusy.store.driver.session import Database, Session, Transaction
from citrusy.store.identities import Credential

if TYPE_CHECKING:
    from citrusy.service.identities.id_tokens import IdTokens


class LinkedIdentity(NamedTuple):
    identity: views.Identity
    is_new: bool


class Identities:
    def __init__(self, settings: Settings, db: Database, clock: Clock) -> None:
        self._db = db
        self._clock = clock
        self.sign_up_closed = settings.sign_up == "closed"
        self.passkeys = Passkeys(settings, db, clock)
        self._id_tokens: IdTokens | None = None
        if settings.identity_providers:
            from citrusy.service.identities import id_tokens

            self._id_tokens = id_tokens.IdTokens(settings.identity_providers, clock)

    def ways_in(self, origin: str) -> views.WaysIn:
        site = self.passkeys.site(origin)
        return views.WaysIn(
            guests=not self.sign_up_closed,
            passkey_site=site.host if site else None,
            providers=self._id_tokens.issuers if self._id_tokens else [],
        )

    async def check_id_token(self, id_token: str, nonce: str | None) -> ProviderUser:
        if self._id_tokens is None:
            raise InvalidIdentity(
                "This server accepts no issuer's ID tokens: CITRUSY_IDENTITY_PROVIDERS is not set."
            )
        user = await self._id_tokens.check(id_token, nonce)
        await links.bind_to_tenant(self._db, user)
        return user

    async def link_id_token(
        self, caller: PlayerCaller, id_token: str, nonce: str | None
    ) -> LinkedIdentity:
        credential = (await self.check_id_token(id_token, nonce)).credential
        return await commit(self._db, caller, lambda tx: self._link(tx, caller, credential))

    async def link_passkey(self, caller: PlayerCaller, passkey: SentPasskey) -> LinkedIdentity:
        """A passkey that the player has already may be sent again, with its used challenge."""
        credential, challenge = self.passkeys.read_new(passkey)

        async def apply(tx: Transaction) -> LinkedIdentity:
            known = await identities.by_hash(tx, credential.hash)
            if known is None or known.player_id != caller.player.id:
                await passkey_challenges.use_up(tx, challenge, caller.player.id, self._clock())
            return await self._link(tx, caller, credential)

        return await commit(self._db, caller, apply)

    async def own(self, caller: PlayerCaller) -> views.IdentityList:
        return views.IdentityList(await identities_of(self._db, caller.player.id))

    async def unlink(self, caller: PlayerCaller, identity_id: str) -> None:
        async def apply(tx: Transaction) -> None:
            for identity in await identities.of_player(tx, caller.player.id):
                if identity.id == identity_id:
                    return await links.unlink(tx, identity, sign_up_closed=self.sign_up_closed)
            raise NotFound("You have no such identity. It may have been unlinked already.")

        await commit(self._db, caller, apply)

    def close(self) -> None:
        if self._id_tokens:
            self._id_tokens.close()

    async def _link(
        self, tx: Transaction, caller: PlayerCaller, credential: Credential
    ) -> LinkedIdentity:
        linked = await links.link(tx, caller.player.id, credential, self._clock())
        return LinkedIdentity(views.Identity.of(linked.identity), linked.is_new)


async def identities_of(session: Session, player_id: str) -> list[views.Identity]:
    return [views.Identity.of(row) for row in await identities.of_player(session, player_id)]
