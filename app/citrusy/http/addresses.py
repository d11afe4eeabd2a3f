"""Whose address a request came from, for the rate limits.

uvicorn's proxy headers are not used, because the limits must count alike under any server. They
also need an IPv6 /64 to be one address, and a warning about a proxy that is not trusted.
"""

import logging
from collections.abc import Sequence
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

from fastapi.requests import HTTPConnection

from citrusy.core.context import Context, per_worker
from citrusy.http.dependencies import context_of

log = logging.getLogger(__name__)


class Addresses:
    def __init__(self, trusted_proxies: Sequence[IPv4Network | IPv6Network]) -> None:
        self._trusted_proxies = trusted_proxies
        self._has_warned = False

    def of(self, peer: str, forwarded_for: str) -> str:
        """The nearest address that is not a trusted proxy. What lies beyond it is hearsay."""
        if forwarded_for and not self._is_trusted(peer):
            self._warn_once(peer)
        elif forwarded_for:
            for hop in reversed(forwarded_for.split(",")):
                if _parse(hop) is None:
                    break
                peer = hop
                if not self._is_trusted(hop):
                    break
        return _subscriber(peer)

    def _is_trusted(self, text: str) -> bool:
        address = _parse(text)
        return address is not None and any(address in proxy for proxy in self._trusted_proxies)

    def _warn_once(self, peer: str) -> None:
        if not self._has_warned:
            self._has_warned = True
            log.warning(
                "X-Forwarded-For from %s is ignored. If that is your proxy, "
                "add it to CITRUSY_TRUSTED_PROXIES, or all players share its rate limits.",
                peer,
            )


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    text = text.strip()
    if text.startswith("["):  # some proxies add the port
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


@lru_cache(maxsize=4096)
def _subscriber(text: str) -> str:
    """One IPv6 customer has a whole /64."""
    address = _parse(text)
    if isinstance(address, IPv6Address):
        return str(IPv6Network((address, 64), strict=False))
    return str(address)


@per_worker
def _addresses(context: Context) -> Addresses:
    return Addresses(context.settings.trusted_proxies)


def address_of(request: HTTPConnection) -> str:
    peer = request.scope.get("client") or ("",)
    forwarded_for = ",".join(request.headers.getlist("x-forwarded-for"))
    return _addresses(context_of(request)).of(peer[0], forwarded_for)
