"""How each kind of identity is told from all others."""

import json
from typing import NamedTuple

from citrusy.core.keys import digest
from citrusy.features.identities.statements import Credential


class ProviderUser(NamedTuple):
    """`unbound_hash` leaves the tenant out, as the hashes that release 1.1 stored do."""

    credential: Credential
    unbound_hash: bytes
    is_anonymous: bool


def of_provider(issuer: str, tenant: str, subject: str, *, is_anonymous: bool) -> ProviderUser:
    """The subject is not kept, since some providers use an e-mail address."""
    credential = Credential("oidc", _hash("oidc", issuer, tenant, subject), issuer=issuer)
    return ProviderUser(credential, _hash("oidc", issuer, subject), is_anonymous)


def of_studio(external_id: str) -> Credential:
    return Credential("external", _hash("external", external_id), external_id=external_id)


def of_passkey(credential_id: bytes) -> Credential:
    return Credential("passkey", _hash("passkey", credential_id.hex()), credential_id=credential_id)


def player_hash(player_id: str) -> bytes:
    """Stands for the account itself, where an identity's hash would."""
    return _hash("player", player_id)


def _hash(*parts: str) -> bytes:
    return digest(json.dumps(parts))
