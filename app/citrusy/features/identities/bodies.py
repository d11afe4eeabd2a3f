"""The bodies with which a caller proves who they are."""

from typing import Annotated, Any, Self

from fastapi import Request
from pydantic import BeforeValidator, Field, model_validator

from citrusy.errors import InvalidRequest
from citrusy.http.bodies import Body, example

_MAX_EXTERNAL_ID = 255

_IdToken = Annotated[str | None, Field(description="An OpenID Connect ID token.")]
_Nonce = Annotated[
    str | None, Field(description="With `id_token`: its `nonce` must be this, or its SHA-256.")
]
_Passkey = Annotated[
    dict[str, Any] | None,
    Field(description="What the device made of the passkey options, in WebAuthn's JSON form."),
]


class Recovery(Body):
    """Exactly one of `recovery_code`, `id_token` and `passkey`."""

    model_config = example(recovery_code="XXXXX-XXXXX-XXXXX-XXXXX")

    recovery_code: str | None = Field(None, description="The code as it was typed.")
    id_token: _IdToken = None
    nonce: _Nonce = None
    passkey: _Passkey = None

    @model_validator(mode="after")
    def _check_one_proof(self) -> Self:
        _check_one_of(self, "recovery_code", "id_token", "passkey")
        return self


class NewIdentity(Body):
    """Exactly one of `id_token` and `passkey`."""

    model_config = example(id_token="eyJhbGciOi...")

    id_token: _IdToken = None
    nonce: _Nonce = None
    passkey: _Passkey = None

    @model_validator(mode="after")
    def _check_one_proof(self) -> Self:
        _check_one_of(self, "id_token", "passkey")
        return self


def _check_one_of(body: Recovery | NewIdentity, *fields: str) -> None:
    sent = [field for field in fields if getattr(body, field) is not None]
    advice = f"Send exactly one of {', '.join(fields[:-1])} and {fields[-1]}."
    if not sent:
        raise InvalidRequest(fields[0], advice, "missing")
    if len(sent) > 1:
        raise InvalidRequest(sent[1], advice)
    if body.nonce is not None and body.id_token is None:
        raise InvalidRequest("nonce", "This goes only with id_token.")


def _external_id(sent: object) -> str:
    """Many studios number their users, so 42 is "42"."""
    text = str(sent) if type(sent) is int else sent
    if not isinstance(text, str):
        raise InvalidRequest("external_id", "Use text or a whole number.")
    if not text.strip() or len(text) > _MAX_EXTERNAL_ID or not text.isprintable():
        message = f"Use 1 to {_MAX_EXTERNAL_ID} printable characters, and not only spaces."
        raise InvalidRequest("external_id", message)
    return text


class ExternalUser(Body):
    """`name` and `player_token` count only while the `external_id` is new."""

    model_config = example(external_id="user-1042")

    external_id: Annotated[str, BeforeValidator(_external_id)] = Field(
        description="The studio's own id of the user: 1 to 255 characters, compared exactly."
    )
    name: str | None = Field(None, description="A new player's name. By default it is made up.")
    player_token: str | None = Field(None, description="A guest's token: the id is linked to them.")


def page_origin(request: Request) -> str:
    """Browsers leave `Origin` out of a GET from our own page."""
    headers = request.headers
    return headers.get("origin") or f"{request.scope['scheme']}://{headers.get('host', '')}"
