"""WebAuthn's two ceremonies, through py_webauthn: making a passkey, and signing in with one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import webauthn
from webauthn import helpers
from webauthn.helpers import structs
from webauthn.helpers.exceptions import WebAuthnException

from citrusy.errors import InvalidIdentity
from citrusy.features.identities import credentials
from citrusy.features.identities.passkey_challenges import LIFETIME
from citrusy.features.identities.sites import PasskeySite
from citrusy.features.identities.statements import Credential, IdentityRow
from citrusy.features.players.statements import Player

_TIMEOUT_MS = LIFETIME // 1000
_MAX_ID_BYTES = 1023
_LONGEST_CAUSE = 200


def creation_options(
    site: PasskeySite, site_name: str, player: Player, challenge: bytes, known_ids: list[bytes]
) -> dict[str, Any]:
    options = webauthn.generate_registration_options(
        rp_id=site.host,
        rp_name=site_name,
        user_id=player.id.encode(),
        user_name=player.name,
        challenge=challenge,
        timeout=_TIMEOUT_MS,
        authenticator_selection=structs.AuthenticatorSelectionCriteria(
            resident_key=structs.ResidentKeyRequirement.REQUIRED
        ),
        exclude_credentials=[structs.PublicKeyCredentialDescriptor(id=each) for each in known_ids],
    )
    return helpers.options_to_json_dict(options)


def request_options(site: PasskeySite, challenge: bytes) -> dict[str, Any]:
    options = webauthn.generate_authentication_options(
        rp_id=site.host, challenge=challenge, timeout=_TIMEOUT_MS
    )
    return helpers.options_to_json_dict(options)


def check_creation(site: PasskeySite, passkey: dict[str, Any]) -> tuple[Credential, bytes]:
    """Gives the new passkey, and the challenge that it answers. That is yet to be checked."""
    with _refusing(site):
        created = helpers.parse_registration_credential_json(passkey)
        challenge = helpers.parse_client_data_json(created.response.client_data_json).challenge
        verified = webauthn.verify_registration_response(
            credential=created,
            expected_challenge=challenge,
            expected_rp_id=site.host,
            expected_origin=site.origin,
        )
        public_key = verified.credential_public_key
        helpers.decoded_public_key_to_cryptography(helpers.decode_credential_public_key(public_key))
    if len(verified.credential_id) > _MAX_ID_BYTES:
        raise InvalidIdentity(f"The passkey's id is longer than {_MAX_ID_BYTES} bytes.")
    credential = credentials.of_passkey(verified.credential_id)
    return credential._replace(public_key=public_key, sign_count=verified.sign_count), challenge


class Assertion:
    """What a passkey has signed. It names the passkey, whose stored key then checks it."""

    def __init__(self, site: PasskeySite, passkey: dict[str, Any]) -> None:
        self._site = site
        with _refusing(site):
            self._sent = helpers.parse_authentication_credential_json(passkey)
            client_data = helpers.parse_client_data_json(self._sent.response.client_data_json)
        self.challenge = client_data.challenge
        self.hash = credentials.of_passkey(self._sent.raw_id).hash

    def check(self, stored: IdentityRow) -> int:
        """Gives the passkey's highest count of signatures."""
        assert stored.public_key is not None
        if self._sent.response.user_handle not in (None, b"", stored.player_id.encode()):
            raise InvalidIdentity(
                "The passkey was made for another player than the one who has it."
            )
        with _refusing(self._site):
            verified = webauthn.verify_authentication_response(
                credential=self._sent,
                expected_challenge=self.challenge,
                expected_rp_id=self._site.host,
                expected_origin=self._site.origin,
                credential_public_key=stored.public_key,
                credential_current_sign_count=0,  # it is compared below
            )
        # Each copy of a synced passkey counts by itself, and a device that does not count says 0.
        is_synced = verified.credential_device_type == structs.CredentialDeviceType.MULTI_DEVICE
        if not is_synced and 0 < verified.new_sign_count <= stored.sign_count:
            raise InvalidIdentity("The passkey's sign count has not risen, so it may be a copy.")
        return max(verified.new_sign_count, stored.sign_count)


@contextmanager
def _refusing(site: PasskeySite) -> Iterator[None]:
    try:
        yield
    except WebAuthnException as error:
        cause = ascii(str(error).partition(". See __cause__")[0])[1:-1][:_LONGEST_CAUSE]
        raise InvalidIdentity(
            f"The passkey is refused for the site {site.host}: {cause}."
        ) from None
    except Exception:  # on damaged CBOR, keys or certificates, the library raises nearly anything
        raise InvalidIdentity("The passkey is damaged. Send it as WebAuthn's JSON.") from None
