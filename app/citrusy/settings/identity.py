"""Reading the settings that identities need."""

import re
from ipaddress import ip_address
from urllib.parse import SplitResult, urlsplit

_USUAL_SPELLINGS = {
    "accounts.google.com": "https://accounts.google.com",
    "https://account.apple.com": "https://appleid.apple.com",
}
_MICROSOFT = re.compile(r"login\.(microsoftonline\.(com|us)|microsoft\.com|windows\.net)")
_TENANT_ID = re.compile(r"/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}(/|$)")
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def normalise_public_url(url: str) -> str:
    """Written as a browser writes it, since a passkey's origin is compared letter by letter."""
    parts = _secure_address(url.strip(), "it")
    if not parts.netloc.isascii():
        raise ValueError("write the host in its ASCII form, which starts with xn--")
    if is_ip_address(parts.hostname) and not is_loopback(parts.hostname):
        raise ValueError("passkeys need a host name, and do not work on an IP address")
    host = parts.netloc.lower().removesuffix(_DEFAULT_PORTS[parts.scheme])
    return f"{parts.scheme}://{host}{parts.path.rstrip('/')}"


def check_identity_providers(words: tuple[str, ...]) -> tuple[str, ...]:
    """The list arrives split at its spaces, also at those beside an equals sign."""
    providers = re.sub(r" = ?|= (?!\S*=)", "=", " ".join(words)).split()
    for provider in providers:
        issuer, _, audience = provider.partition("=")
        if not issuer or not audience:
            raise ValueError(
                f"{provider!r} is not ISSUER=AUDIENCE, such as https://appleid.apple.com=org.example"
            )
        if re.search("[\"']", provider):
            raise ValueError(f"leave the quotes out of {provider!r}")
        parts = _secure_address(usual_spelling(issuer), f"the issuer {issuer!r}")
        if "/.well-known/" in parts.path:
            raise ValueError(f"leave /.well-known/ and what follows it out of {issuer!r}")
        if _MICROSOFT.fullmatch(parts.hostname or "") and not _TENANT_ID.match(parts.path):
            raise ValueError(
                f"no token has the issuer {issuer!r}, since Microsoft's name their tenant by its "
                "id: list each as https://login.microsoftonline.com/TENANT_ID/v2.0"
            )
    return tuple(providers)


def usual_spelling(issuer: str) -> str:
    """Google and Apple each go by two names."""
    return _USUAL_SPELLINGS.get(issuer, issuer)


def is_ip_address(host: str | None) -> bool:
    try:
        ip_address(host or "")
    except ValueError:
        return False
    return True


def is_loopback(host: str | None) -> bool:
    return host == "localhost" or (is_ip_address(host) and ip_address(host or "").is_loopback)


def _secure_address(url: str, subject: str) -> SplitResult:
    parts = urlsplit(url)
    if not re.fullmatch(r"https?://[^\s@?#]+", url, re.I) or not parts.hostname or parts.port == 0:
        raise ValueError(f"{subject} must be a plain address, such as https://example.org")
    if parts.scheme != "https" and not is_loopback(parts.hostname):
        raise ValueError(f"{subject} must start with https://, unless it is on loopback")
    return parts
