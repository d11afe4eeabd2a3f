"""Views of identities."""

from dataclasses import dataclass

from citrusy.core.times import Moment


@dataclass(slots=True)
class Identity:
    """A way back into an account. `kind` is `passkey`, `oidc` (with its `issuer`) or `external`
    (with its `external_id`). `last_used_at` is when it last signed in."""

    id: str
    kind: str
    issuer: str | None
    external_id: str | None
    created_at: Moment
    last_used_at: Moment | None


@dataclass(slots=True)
class IdentityList:
    identities: list[Identity]


@dataclass(slots=True)
class WaysIn:
    """`guests` is false where sign-up is closed. Passkeys work on pages of the host
    `passkey_site`, if there is one. `providers` are the issuers whose ID tokens are accepted."""

    guests: bool
    passkey_site: str | None
    providers: list[str]
