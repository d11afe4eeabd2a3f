"""One provider's signing keys: fetched through its discovery document, and kept."""

import asyncio
import logging
import ssl
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

import httpx
from joserfc import jwk
from joserfc.errors import JoseError
from pydantic import BaseModel, ValidationError

from citrusy.clock import HOUR, SECOND, Clock, Instant
from citrusy.settings.identity import is_loopback, usual_spelling

FRESH_FOR = HOUR
FETCHES_AT_ONCE = 3
FETCH_EVERY = 10 * SECOND
FETCH_SECONDS = 3.0
MAX_DOCUMENT_BYTES = 256 * 1024
_MAX_KEYS = 100
_MAX_REDIRECTS = 2
_SECONDS_FOR_RENEWAL = 0.5

_Document = TypeVar("_Document", bound=BaseModel)

log = logging.getLogger(__name__)


class _Discovery(BaseModel):
    issuer: str
    jwks_uri: str


class _KeySet(BaseModel):
    keys: list[dict[str, Any]]


class _BadAnswer(Exception):
    """The text is for the operator, and quotes nothing that the provider sent."""


class ProviderKeys:
    """All callers share one fetch. A fetch that fails leaves the keys as they were."""

    def __init__(self, issuer: str, clock: Clock) -> None:
        self.issuer = issuer
        self.declared_issuer: str | None = None
        self.failing = False
        self._clock = clock
        self._on_loopback = is_loopback(httpx.URL(issuer).host)
        self._keys: list[jwk.Key] = []
        self._keys_url: str | None = None
        self._fetched_at: Instant = 0
        self._fetch: asyncio.Task[None] | None = None
        self._fetches_left: float = FETCHES_AT_ONCE
        self._counted_at = clock()

    async def kept(self) -> list[jwk.Key]:
        """Old keys are renewed, but a provider in trouble is not waited for."""
        if self._keys and self._stale() and (fetch := self._fetching()) and not self.failing:
            await asyncio.wait([fetch], timeout=_SECONDS_FOR_RENEWAL)
        return self._keys

    async def fetched_again(self) -> list[jwk.Key]:
        """For a token that no kept key fits. After many such, this gives the kept keys."""
        if fetch := self._fetching():
            await asyncio.shield(fetch)
        return self._keys

    def close(self) -> None:
        if self._fetch:
            self._fetch.cancel()

    def _stale(self) -> bool:
        return abs(self._clock() - self._fetched_at) >= FRESH_FOR

    def _fetching(self) -> asyncio.Task[None] | None:
        """The fetch that is running, or a new one if the allowance has one left."""
        if self._fetch and not self._fetch.done():
            return self._fetch
        now = self._clock()
        earned = abs(now - self._counted_at) / FETCH_EVERY
        self._fetches_left = min(FETCHES_AT_ONCE, self._fetches_left + earned)
        self._counted_at = now
        if self._fetches_left < 1:
            return None
        self._fetches_left -= 1
        self._fetch = asyncio.create_task(self._renew())
        return self._fetch

    async def _renew(self) -> None:
        try:
            async with await self._client() as client, asyncio.timeout(FETCH_SECONDS):
                if self._keys_url is None or self._stale() or self.failing:
                    self._keys_url = await self._discover(client)
                self._keys = _usable(await self._get(client, self._keys_url, _KeySet))
        except Exception as error:  # the address is the provider's too, and can fail in any way
            cause = error if isinstance(error, _BadAnswer) else type(error).__name__
            log.warning("The keys of %s could not be fetched: %s.", self.issuer, cause)
            self.failing = True
        else:
            self._fetched_at, self.failing = self._clock(), False

    async def _client(self) -> httpx.AsyncClient:
        return httpx.AsyncClient(
            verify=await asyncio.to_thread(_certificates),
            trust_env=not self._on_loopback,
            headers={"Accept": "application/json", "Accept-Encoding": "identity"},
        )

    async def _discover(self, client: httpx.AsyncClient) -> str:
        url = f"{self.issuer}/.well-known/openid-configuration"
        discovery = await self._get(client, url, _Discovery)
        if usual_spelling(discovery.issuer).rstrip("/") != self.issuer:
            raise _BadAnswer("its discovery document names another issuer")
        self.declared_issuer = discovery.issuer
        return discovery.jwks_uri

    async def _get(self, client: httpx.AsyncClient, url: str, form: type[_Document]) -> _Document:
        """httpx would follow a redirect to plain HTTP too, and read its body however long."""
        address = httpx.URL(url)
        if address.scheme != "https" and not (self._on_loopback and is_loopback(address.host)):
            raise _BadAnswer("it keeps its keys at an address that is not https")
        for _ in range(1 + _MAX_REDIRECTS):
            async with client.stream("GET", address) as response:
                if response.next_request is None:
                    return await _read(response, form)
                address = response.next_request.url
            if address.scheme != "https":
                raise _BadAnswer("it redirects to an address that is not https")
        raise _BadAnswer("it redirects too often")


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()


async def _read(response: httpx.Response, form: type[_Document]) -> _Document:
    """Nothing is unpacked, since a short compressed answer can hold a huge one."""
    if response.status_code != httpx.codes.OK:
        raise _BadAnswer(f"it answers with status {response.status_code}")
    body = bytearray()
    async for chunk in response.aiter_raw():
        body += chunk
        if len(body) > MAX_DOCUMENT_BYTES:
            raise _BadAnswer(f"its answer is longer than {MAX_DOCUMENT_BYTES} bytes")
    try:
        return form.model_validate_json(body)
    except ValidationError:
        raise _BadAnswer("its answer is not the JSON that OpenID Connect lays down") from None


def _usable(published: _KeySet) -> list[jwk.Key]:
    """One key that we cannot read does not spoil the others."""
    keys: list[jwk.Key] = []
    for each in published.keys[:_MAX_KEYS]:
        if each.get("kty") in ("RSA", "EC", "OKP"):
            with suppress(JoseError, AttributeError, LookupError, TypeError, ValueError):
                keys.append(jwk.import_key(each))
    if not keys:
        raise _BadAnswer("it lists no public key that can be used")
    return keys
