"""Serves the browser game: its page, the files that it loads, and what makes it installable."""

import gzip
import html
import json
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from fastapi import FastAPI, HTTPException, Request, Response

from citrusy.http.dependencies import context_of
from citrusy.http.etags import client_has, etag, version_of

WEB_ROOT = Path(__file__).parents[1] / "web"

# Not `mimetypes`: on Windows it reads the registry, which may call a script plain text.
MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}

CONTENT_SECURITY_POLICY = "; ".join(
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

HEADERS = {
    "Cache-Control": "no-cache",  # kept, but revalidated, so that an upgrade never mixes versions
    "Content-Security-Policy": CONTENT_SECURITY_POLICY,
    "Referrer-Policy": "no-referrer",  # a challenge's address is its key
    "X-Content-Type-Options": "nosniff",
}

SERVICE_WORKER = "service-worker.js"


class LinkPreview(NamedTuple):
    """What a chat shows of a link. It names nobody, since the chat's own servers fetch it."""

    title: str
    description: str


HOME = LinkPreview("{name}", "Nine cards, one citrus grove, and a new deal every day.")
CHALLENGE = LinkPreview("A challenge in {name}", "The same nine cards for all, and one go each.")
INVITATION = LinkPreview("Join a league in {name}", "Play the daily deal against your friends.")


class SiteAddress(NamedTuple):
    name: str
    root_path: str
    address: str
    """The whole URL, without a slash at its end."""


@dataclass(frozen=True, slots=True)
class Asset:
    content: bytes
    gzipped: bytes
    media_type: str
    digest: str

    @classmethod
    def of(cls, content: bytes, media_type: str) -> "Asset":
        # Once for each file, so it can be packed tighter than the API's answers are.
        return cls(content, gzip.compress(content, mtime=0), media_type, version_of(content))

    def answer(self, request: Request) -> Response:
        headers = {**HEADERS, "ETag": etag(self.digest), "Vary": "Accept-Encoding"}
        if client_has(request, self.digest):
            return Response(status_code=304, headers=headers)
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return Response(self.content, media_type=self.media_type, headers=headers)
        headers["Content-Encoding"] = "gzip"
        return Response(self.gzipped, media_type=self.media_type, headers=headers)


@cache
def static_files() -> dict[str, Asset]:
    """Every file by its name under /static. Requests only look names up, never touch the disk."""
    return {
        path.relative_to(WEB_ROOT).as_posix(): Asset.of(path.read_bytes(), MEDIA_TYPES[path.suffix])
        for path in sorted(WEB_ROOT.rglob("*"))
        if path.suffix in MEDIA_TYPES
    }


@cache
def page_templates() -> dict[str, str]:
    return {
        path.relative_to(WEB_ROOT).as_posix(): path.read_text(encoding="utf-8")
        for path in WEB_ROOT.rglob("*.html")
    }


def shell_files() -> list[str]:
    """What the players' page loads. The staff page and the pictures are no part of it."""
    return [name for name in static_files() if name.startswith(("js/", "styles/", "icon.svg"))]


def _fill(template: str, **values: str) -> str:
    return re.sub(r"{{(\w+)}}", lambda blank: values[blank[1]], template)


@lru_cache(maxsize=32)
def page(site: SiteAddress, preview: LinkPreview = HOME, template: str = "index.html") -> Asset:
    """A page, with its links under the site's path and the art's symbols inlined."""
    static = html.escape(quote(site.root_path)) + "/static"
    # Naming every module up front saves a round trip for each level of imports.
    preloads = "\n".join(
        f'<link rel="modulepreload" href="static/{name}">'
        for name in shell_files()
        if name.endswith(".js") and name != "js/too-old.js"
    )
    text = _fill(
        page_templates()[template]
        .replace("<!-- modules -->", preloads)
        .replace("<!-- art -->", static_files()["art.svg"].content.decode())
        .replace('="static/', f'="{static}/'),
        name=html.escape(site.name),
        address=html.escape(site.address),
        title=html.escape(preview.title.format(name=site.name)),
        description=preview.description,
    )
    return Asset.of(text.encode(), "text/html")


@lru_cache(maxsize=8)
def manifest(name: str) -> Asset:
    """Its addresses are relative to its own, so it holds under any sub-path."""
    icons = [
        {"src": f"pictures/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
        | {"purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    content = {
        "name": name,
        "short_name": name,
        "description": HOME.description,
        "start_url": "../",
        "scope": "../",
        "display": "standalone",
        "background_color": "#fbf3e2",
        "theme_color": "#fbf3e2",
        "icons": icons,
    }
    return Asset.of(json.dumps(content).encode(), "application/manifest+json")


@lru_cache(maxsize=8)
def service_worker(site: SiteAddress) -> Asset:
    names = shell_files()
    digests = [page(site).digest, *(static_files()[name].digest for name in names)]
    template = static_files()[SERVICE_WORKER]
    version = version_of("".join(digests).encode())
    script = _fill(template.content.decode(), version=version, files=" ".join(names))
    return Asset.of(script.encode(), template.media_type)


def _site_of(request: Request) -> SiteAddress:
    """Without a public URL, the address is the one that this request came to."""
    settings = context_of(request).settings
    root_path = request.scope.get("root_path", "").rstrip("/")
    secure = request.headers.get("x-forwarded-proto", request.url.scheme) == "https"
    own = f"{'https' if secure else 'http'}://{request.url.netloc}{quote(root_path)}"
    return SiteAddress(settings.site_name, root_path, settings.public_url or own)


async def serve_page(request: Request) -> Response:
    preview = INVITATION if "invite" in request.query_params else HOME
    return page(_site_of(request), preview).answer(request)


async def serve_challenge_page(request: Request) -> Response:
    return page(_site_of(request), CHALLENGE).answer(request)


async def serve_staff_page(request: Request) -> Response:
    return page(_site_of(request), template="admin/index.html").answer(request)


async def serve_manifest(request: Request) -> Response:
    return manifest(_site_of(request).name).answer(request)


async def serve_service_worker(request: Request) -> Response:
    response = service_worker(_site_of(request)).answer(request)
    response.headers["Service-Worker-Allowed"] = "../"
    return response


async def serve_static(request: Request) -> Response:
    asset = static_files().get(request.path_params["name"].removesuffix("/"))
    if asset is None:
        raise HTTPException(404)
    return asset.answer(request)


def mount_web(app: FastAPI) -> None:
    """Add the browser game's routes. They answer GET and HEAD, and claim no other path."""
    static_files()
    page_templates()
    for path, endpoint in (
        ("/", serve_page),
        ("/c/{challenge_id}", serve_challenge_page),
        ("/admin", serve_staff_page),
        ("/static/manifest.webmanifest", serve_manifest),
        (f"/static/{SERVICE_WORKER}", serve_service_worker),
        ("/static/{name:path}", serve_static),
    ):
        app.add_route(path, endpoint, include_in_schema=False)
