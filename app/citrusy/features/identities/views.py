"""Views of identities."""

from dataclasses import dataclass

from citrusy.core.times import Moment


@dataclass(slots=True)
class Identity:
    """A way back into an account."""

    id: str
    """The id to unlink it by."""
    kind: str
    """`passkey`, `oidc` or `external`."""
    issuer: str | None
    """The provider, if the kind is `oidc`."""
    external_id: str | None
    """The studio's id, if the kind is `external`."""
    created_at: Moment
    """When it was linked."""
    last_used_at: Moment | None
    """When it last signed in, if ever."""


@dataclass(slots=True)
class IdentityList:
    identities: list[Identity]
    """Oldest first."""


@dataclass(slots=True)
class WaysIn:
    """How a player can get a token here, beside their recovery code."""

    guests: bool
    """False where sign-up is closed."""
    passkey_site: str | None
    """The host on whose pages passkeys work, if any."""
    providers: list[str]
    """The issuers whose ID tokens are accepted."""
