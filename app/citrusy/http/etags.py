"""Entity tags and lifetimes, which spare a client the download of what it already has."""

import hashlib

from fastapi import Request

FOR_GOOD = "public, max-age=31536000, immutable"
"""The `Cache-Control` of an address that holds the hash of its content."""


def version_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


def etag(version: str) -> str:
    """The tag is weak because the same content may be sent gzipped or plain."""
    return f'W/"{version}"'


def client_has(request: Request, version: str) -> bool:
    return f'"{version}"' in request.headers.get("if-none-match", "")
