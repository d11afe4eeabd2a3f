"""The files that `frontend/build.js` makes, as they are sent.

Starlette's `StaticFiles` reads the disk for each request, takes media types from Windows' registry,
and makes ETags from file times, which differ between servers.
"""

import gzip
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from fastapi import Request, Response

from citrusy.http.etags import FOR_GOOD, client_has, etag, version_of

WEB_ROOT = Path(__file__).parents[1] / "web"

# Not `mimetypes`: on Windows it reads the registry, which may call a script plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".map": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}

_CONTENT_SECURITY_POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "manifest-src 'self'",
        "worker-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
        "require-trusted-types-for 'script'",
    ]
)


@dataclass(frozen=True, slots=True)
class File:
    content: bytes
    gzipped: bytes
    media_type: str
    version: str
    headers: dict[str, str]

    @classmethod
    def of(cls, content: bytes, media_type: str, headers: dict[str, str] | None = None) -> "File":
        """Unless the headers say otherwise, a browser asks each time whether it has changed."""
        version = version_of(content)
        standard = {
            "Cache-Control": "no-cache",
            "Content-Security-Policy": _CONTENT_SECURITY_POLICY,
            "ETag": etag(version),
            "Referrer-Policy": "no-referrer",  # a challenge's address is its key
        }
        # Once for each file, so it can be packed tighter than the API's answers are.
        gzipped = gzip.compress(content, mtime=0)
        return cls(content, gzipped, media_type, version, standard | (headers or {}))

    def answer(self, request: Request) -> Response:
        if client_has(request, self.version):
            return Response(status_code=304, headers=self.headers)
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return Response(self.content, media_type=self.media_type, headers=self.headers)
        headers = self.headers | {"Content-Encoding": "gzip"}
        return Response(self.gzipped, media_type=self.media_type, headers=headers)


@dataclass(frozen=True, slots=True)
class Build:
    templates: dict[str, str]
    static: dict[str, File]
    """Each name holds the hash of its content. Requests only look names up."""


def current_build() -> Build:
    """It is read once, so that an upgrade on the disk changes nothing until the restart.

    Only a build on this machine makes the source maps, and after each it is read again.
    """
    maps = WEB_ROOT / "maps"
    return _read_build(WEB_ROOT, maps.stat().st_mtime_ns if maps.exists() else 0)


@lru_cache(maxsize=1)
def _read_build(root: Path, _built_at: int) -> Build:
    templates = [*root.glob("*.html"), *root.glob("*.webmanifest")]
    paths = [*root.glob("static/*"), *root.glob("maps/*")]
    return Build(
        {path.name: path.read_text(encoding="utf-8") for path in templates},
        {path.name: _static(path, root) for path in paths if path.suffix in _MEDIA_TYPES},
    )


def _static(path: Path, root: Path) -> File:
    headers = {} if path.suffix == ".map" else {"Cache-Control": FOR_GOOD}
    if (root / "maps" / f"{path.name}.map").exists():
        headers["SourceMap"] = f"{path.name}.map"
    if path.name.startswith("service-worker"):
        headers["Service-Worker-Allowed"] = "../"
    return File.of(path.read_bytes(), _MEDIA_TYPES[path.suffix], headers)
