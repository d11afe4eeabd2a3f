"""What a route gets: the request, already authenticated, with the service at hand.

The type of a route's `call` parameter says who may use it.
"""

from codecs import BOM_UTF8
from typing import Any

from fastapi import Request
from pydantic_core import from_json

from citrusy.api.worker import Worker, worker_of
from citrusy.errors import MalformedJson, TooLarge
from citrusy.service.access import authenticate, refuse_if_banned, signed_in
from citrusy.service.assembly import Service
from citrusy.service.limits import REQUESTS_BY_ADDRESS, REQUESTS_BY_PLAYER, Rate
from citrusy.store.players import Player

MAX_BODY_BYTES = 16 * 1024


class Call(Request):
    """Anyone may make it. A token is optional, but one that is sent must be good."""

    worker: Worker
    service: Service
    address: str
    token: str
    player: Player | None
    location: str | None = None
    status: int | None = None

    async def admit(self) -> None:
        """Find out who is calling, and refuse those who may not."""
        authorization = None
        forwarded_for = []
        for name, value in self.scope["headers"]:
            if name == b"authorization":
                authorization = value.decode("latin-1")
            elif name == b"x-forwarded-for":
                forwarded_for.append(value.decode("latin-1"))
        peer = self.scope.get("client") or ("",)
        self.worker = worker_of(self.scope)
        self.service = service = self.worker.service
        self.address = self.worker.addresses.of(peer[0], ",".join(forwarded_for))
        self.player = None
        service.limits.count(REQUESTS_BY_ADDRESS, self.address)
        if authorization is not None:
            scheme, _, token = authorization.partition(" ")
            self.token = token.strip() if scheme.lower() == "bearer" else ""
            self.player = await authenticate(service.db, self.token)
            service.limits.count(REQUESTS_BY_PLAYER, self.player.id)
        self._check_player()

    def _check_player(self) -> None:
        if self.player:
            refuse_if_banned(self.player)

    def count(self, by_address: Rate, by_player: Rate, stand_in: str | None = None) -> None:
        """Count a costly call. `stand_in` is counted in place of a player if there is none."""
        if who := self.player.id if self.player else stand_in:
            self.service.limits.count(by_player, who)
        self.service.limits.count(by_address, self.address)

    def created(self, path: str, *, just_now: bool = True) -> None:
        """Say where the thing is that the call made, or found already made."""
        self.location = f"{self.scope.get('root_path', '')}{path}"
        self.status = 201 if just_now else 200

    async def read_json(self) -> Any:
        """Read the body as JSON, whatever it is labelled as: with no cookies, that is safe."""
        body = b""
        _check_size(int(self.headers.get("content-length", 0)))
        async for chunk in self.stream():
            _check_size(len(body := body + chunk))
        try:
            return from_json(body.removeprefix(BOM_UTF8).strip() or b"{}", allow_inf_nan=False)
        except ValueError as error:
            raise MalformedJson(f"The body is not JSON in UTF-8: {error}.") from None


def _check_size(size: int) -> None:
    if size > MAX_BODY_BYTES:
        raise TooLarge(f"A body may have {MAX_BODY_BYTES} bytes. Send less.")


class PlayerCall(Call):
    """It needs a token."""

    player: Player

    def _check_player(self) -> None:
        refuse_if_banned(signed_in(self.player))


class AccountCall(PlayerCall):
    """It needs a token, and a banned player's will do."""

    def _check_player(self) -> None:
        signed_in(self.player)
