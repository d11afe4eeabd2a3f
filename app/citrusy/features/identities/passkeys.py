"""Passkeys: handing out options, and checking what a device makes of them."""

from typing import TYPE_CHECKING, Any, NamedTuple

from citrusy.core.context import Context
from citrusy.db.session import Transaction
from citrusy.errors import CitrusyError, Forbidden, InvalidIdentity
from citrusy.features.identities import links, passkey_challenges, statements
from citrusy.features.identities.sites import PasskeySite, passkey_site
from citrusy.features.identities.statements import Credential
from citrusy.features.players.statements import Player

if TYPE_CHECKING:
    from citrusy.features.identities.passkey_ceremonies import Assertion


class SentPasskey(NamedTuple):
    """A credential in WebAuthn's JSON form, and the origin of the page that sent it."""

    fields: dict[str, Any]
    origin: str


async def creation_options(context: Context, player: Player, origin: str) -> dict[str, Any]:
    site = _site_or(context, Forbidden, origin)
    from citrusy.features.identities import passkey_ceremonies

    linked = await statements.of_player(context.db, player.id)
    links.refuse_if_full(linked)
    known_ids = [each.credential_id for each in linked if each.credential_id]
    challenge = await passkey_challenges.issue(context.db, player.id, context.clock())
    return passkey_ceremonies.creation_options(
        site, context.settings.site_name, player, challenge, known_ids
    )


async def request_options(context: Context, origin: str) -> dict[str, Any]:
    site = _site_or(context, Forbidden, origin)
    from citrusy.features.identities import passkey_ceremonies

    return passkey_ceremonies.request_options(
        site, await passkey_challenges.issue(context.db, None, context.clock())
    )


def read_new(context: Context, sent: SentPasskey) -> tuple[Credential, bytes]:
    """Gives the passkey, and the challenge that it answers."""
    site = _site_or(context, InvalidIdentity, sent.origin)
    from citrusy.features.identities import passkey_ceremonies

    return passkey_ceremonies.check_creation(site, sent.fields)


def read_assertion(context: Context, sent: SentPasskey) -> "Assertion":
    site = _site_or(context, InvalidIdentity, sent.origin)
    from citrusy.features.identities import passkey_ceremonies

    return passkey_ceremonies.Assertion(site, sent.fields)


async def lock_signer(context: Context, tx: Transaction, assertion: "Assertion") -> Player:
    """The player whose passkey has signed a challenge."""
    if (owner := await links.lock_owner(tx, assertion.hash)) is None:
        raise InvalidIdentity("No player has this passkey. It may have been removed.")
    await passkey_challenges.use_up(tx, assertion.challenge, None, now := context.clock())
    await statements.note_use(tx, owner.identity.id, now, assertion.check(owner.identity))
    return owner.player


def _site_or(context: Context, refusal: type[CitrusyError], origin: str) -> PasskeySite:
    if (site := passkey_site(context.settings.public_url, origin)) is None:
        raise refusal(
            "Passkeys are off here. They work on localhost, or once CITRUSY_PUBLIC_URL is set."
        )
    return site
