"""Checks OpenID Connect ID tokens. A token can only pick among the configured providers.

The times are checked here, since joserfc has one leeway for both `iat` and `exp`, and we allow none
for `exp`.
"""

import warnings
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from joserfc import jwk, jws
from joserfc.errors import JoseError, SecurityWarning
from pydantic import BaseModel, ConfigDict, Field, JsonValue, ValidationError

from citrusy.clock import SECOND, Clock
from citrusy.core.keys import digest
from citrusy.errors import InvalidIdentity, Unavailable
from citrusy.features.identities import credentials
from citrusy.features.identities.provider_keys import FETCH_EVERY, ProviderKeys
from citrusy.settings.identity import usual_spelling

_ALGORITHMS = (
    *(f"{family}{bits}" for family in ("RS", "PS", "ES") for bits in (256, 384, 512)),
    "EdDSA",
    "Ed25519",
)
_SECONDS_AHEAD = 300
"""How far a provider's clock may run ahead of ours."""

_ID_TOKEN_TYPES = ("jwt", "jose", "jws", "id+jwt", "id_token+jwt")
_KEYCLOAKS_OTHER_TYPES = ("Bearer", "DPoP", "Logout", "Offline", "Refresh")

# Providers still call their Ed25519 signatures by this older name, and no operator can change that.
warnings.filterwarnings("ignore", "EdDSA is deprecated", SecurityWarning)

_OTHER_ISSUER = "The ID token's issuer (iss) is not one of this server's providers."
_REGISTRY = jws.JWSRegistry(algorithms=_ALGORITHMS, strict_check_header=False)


class _Firebase(BaseModel):
    tenant: str | None = None
    sign_in_provider: str | None = None


class _Claims(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False)

    iss: str
    sub: str = Field(min_length=1)
    aud: str | list[str]
    exp: float
    nbf: float | None = None
    iat: float | None = None
    nonce: str | None = None
    firebase: _Firebase | None = None
    # Any provider may use these names for something else, so no value is malformed.
    events: JsonValue = None
    typ: JsonValue = None
    token_use: JsonValue = None
    is_anonymous: JsonValue = None


_MEANINGS = {"iss": "issuer", "sub": "subject", "aud": "audience", "exp": "expiry"}


@dataclass(slots=True)
class _Provider:
    keys: ProviderKeys
    spellings: set[str] = field(default_factory=set)
    audiences: set[str] = field(default_factory=set)


class IdTokens:
    def __init__(self, settings: Iterable[str], clock: Clock) -> None:
        """Each of the `settings` is `ISSUER=AUDIENCE`."""
        self._clock = clock
        self._providers: dict[str, _Provider] = {}
        for setting in settings:
            spelling, _, audience = setting.partition("=")
            issuer = _issuer(spelling)
            provider = self._providers.setdefault(issuer, _Provider(ProviderKeys(issuer, clock)))
            provider.spellings.add(usual_spelling(spelling))
            provider.audiences.add(audience)
        self.issuers = list(self._providers)

    async def check(self, id_token: str, nonce: str | None) -> credentials.ProviderUser:
        token, claims = _parse(id_token)
        if sign := _sign_of_another_kind(token, claims):
            raise InvalidIdentity(
                f"This is not an ID token, as its {sign} shows. Send the provider's id_token."
            )
        if (provider := self._providers.get(_issuer(claims.iss))) is None:
            raise InvalidIdentity(_OTHER_ISSUER)
        await _check_signature(token, provider.keys)
        if usual_spelling(claims.iss) not in {*provider.spellings, provider.keys.declared_issuer}:
            raise InvalidIdentity(_OTHER_ISSUER)
        if provider.audiences.isdisjoint(
            [claims.aud] if isinstance(claims.aud, str) else claims.aud
        ):
            raise InvalidIdentity("The ID token is for another audience (aud) than this server's.")
        self._check_times(claims)
        # An app gives Apple the SHA-256 of its nonce, and keeps the nonce itself for its server.
        if nonce is not None and claims.nonce not in (nonce, digest(nonce).hex()):
            raise InvalidIdentity("The ID token was not issued for this nonce.")
        firebase = claims.firebase or _Firebase()
        is_anonymous = firebase.sign_in_provider == "anonymous" or claims.is_anonymous is True
        return credentials.of_provider(
            provider.keys.issuer, firebase.tenant or "", claims.sub, is_anonymous=is_anonymous
        )

    def close(self) -> None:
        for provider in self._providers.values():
            provider.keys.close()

    def _check_times(self, claims: _Claims) -> None:
        now = self._clock() / SECOND
        if claims.exp <= now:
            raise InvalidIdentity("The ID token has expired. Get a new one from the provider.")
        if max(claims.nbf or 0, claims.iat or 0) > now + _SECONDS_AHEAD:
            raise InvalidIdentity("The ID token is not valid yet: its nbf or iat is in the future.")


def _issuer(spelling: str) -> str:
    return usual_spelling(spelling).rstrip("/")


def _parse(id_token: str) -> tuple[jws.CompactSignature, _Claims]:
    try:
        token = jws.extract_compact(id_token.strip().encode(), registry=_REGISTRY)
        _REGISTRY.check_header(token.protected)
    except (JoseError, AttributeError, LookupError, TypeError, ValueError):
        raise InvalidIdentity("The ID token is not a signed JWT in three parts.") from None
    if (algorithm := token.protected["alg"]) not in _ALGORITHMS:
        cause = "is unsigned" if algorithm.lower() == "none" else "has another algorithm"
        raise InvalidIdentity(f"The ID token {cause}. Sign it with {', '.join(_ALGORITHMS)}.")
    try:
        return token, _Claims.model_validate_json(token.payload)
    except ValidationError as error:
        if not (place := error.errors()[0]["loc"]):
            raise InvalidIdentity("The ID token's claims are not a JSON object.") from None
        claim = str(place[0])
        named = f"{_MEANINGS[claim]} ({claim})" if claim in _MEANINGS else claim
        raise InvalidIdentity(f"The ID token's {named} is missing or malformed.") from None


def _sign_of_another_kind(token: jws.CompactSignature, claims: _Claims) -> str | None:
    """Providers sign access and logout tokens with the same keys, often for the same audience."""
    if (
        token.protected.get("typ", "jwt").lower().removeprefix("application/")
        not in _ID_TOKEN_TYPES
    ):
        return "type (typ)"
    if claims.typ in _KEYCLOAKS_OTHER_TYPES:
        return "claim typ"
    if claims.token_use == "access":  # Cognito's
        return "claim token_use"
    if isinstance(claims.events, dict) and any(":" in uri for uri in claims.events):
        return "claim events"
    return None


async def _check_signature(token: jws.CompactSignature, keys: ProviderKeys) -> None:
    if _is_signed(token, await keys.kept()) or _is_signed(
        token, known := await keys.fetched_again()
    ):
        return
    key_id = token.protected.get("kid")
    if keys.failing and not (key_id and any(key.kid == key_id for key in known)):
        raise Unavailable(
            "The identity provider cannot be reached just now. Try again in a moment.",
            FETCH_EVERY // SECOND,
        )
    raise InvalidIdentity("The ID token's signature fits no key that its provider has published.")


def _is_signed(token: jws.CompactSignature, keys: list[jwk.Key]) -> bool:
    key_id = token.protected.get("kid")
    for key in keys:
        if key_id is None or key.kid in (key_id, None):
            with suppress(JoseError, ValueError):  # the key is not for this algorithm
                if jws.validate_compact(token, key, registry=_REGISTRY):
                    return True
    return False
