"""Serves the browser client: one page and the static files that it loads."""

import html
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import quote

from fastapi import FastAPI, HTTPException, Request, Response

from citrusy.api.etags import client_has, etag, version_of

WEB_ROOT = Path(__file__).parent.parent / "web"

# Not `mimetypes`: on Windows it reads the registry, which may call a script plain text.
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

CONTENT_SECURITY_POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
        "require-trusted-types-for 'script'",
    ]
)

HEADERS = {
    "Cache-Control": "no-cache",  # kept, but revalidated, so that an upgrade never mixes versions
    "Content-Security-Policy": CONTENT_SECURITY_POLICY,
    "Referrer-Policy": "no-referrer",  # a challenge's address is its key
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True, slots=True)
class Asset:
    content: bytes
    media_type: str
    digest: str

    @classmethod
    def of(cls, content: bytes, media_type: str) -> "Asset":
        return cls(content, media_type, version_of(content))

    def answer(self, request: Request) -> Response:
        headers = {**HEADERS, "ETag": etag(self.digest)}
        if client_has(request, self.digest):
            return Response(status_code=304, headers=headers)
        return Response(self.content, media_type=self.media_type, headers=headers)


@cache
def static_files() -> dict[str, Asset]:
    """Every file by its name under /static. Requests only look names up, never touch the disk."""
    return {
        path.relative_to(WEB_ROOT).as_posix(): Asset.of(path.read_bytes(), MEDIA_TYPES[path.suffix])
        for path in sorted(WEB_ROOT.rglob("*"))
        if path.suffix in MEDIA_TYPES
    }


@lru_cache(maxsize=8)
def page(root_path: str) -> Asset:
    """The page, with its links under `root_path` and the art's symbols inlined."""
    static = html.escape(quote(root_path.rstrip("/"))) + "/static"
    # Naming every module up front saves a round trip for each level of imports.
    preloads = "\n".join(
        f'<link rel="modulepreload" href="{static}/{name}">'
        for name in static_files()
        if name.endswith(".js")
    )
    text = (
        (WEB_ROOT / "index.html")
        .read_text(encoding="utf-8")
        .replace("<!-- modules -->", preloads)
        .replace("<!-- art -->", static_files()["art.svg"].content.decode())
        .replace('="static/', f'="{static}/')
    )
    return Asset.of(text.encode(), "text/html")


async def serve_page(request: Request) -> Response:
    return page(request.scope.get("root_path", "")).answer(request)


async def serve_static(request: Request) -> Response:
    asset = static_files().get(request.path_params["name"])
    if asset is None:
        raise HTTPException(404)
    return asset.answer(request)


def mount_web(app: FastAPI) -> None:
    """Add the browser client's routes. They answer GET and HEAD, and claim no other path."""
    static_files()
    app.add_route("/", serve_page, include_in_schema=False)
    app.add_route("/c/{challenge_id}", serve_page, include_in_schema=False)
    app.add_route("/static/{name:path}", serve_static, include_in_schema=False)
