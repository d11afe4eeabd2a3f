"""Serves the browser game and the staff page, with the site's own name and address in them."""

import html
import json
import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

from fastapi import FastAPI, HTTPException, Request, Response

from citrusy.http.dependencies import context_of
from citrusy.server.files import File, current_build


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
    public_url: str
    """Empty unless the operator has set one."""


def _fill(template: str, **values: str) -> str:
    return re.sub(r"{{(\w+)}}", lambda blank: values[blank[1]], template)


@lru_cache(maxsize=32)
def page(template: str, site: SiteAddress, preview: LinkPreview = HOME) -> File:
    text = _fill(
        template,
        root=quote(site.root_path),
        name=html.escape(site.name),
        address=html.escape(site.address),
        public_url=html.escape(site.public_url),
        title=html.escape(preview.title.format(name=site.name)),
        description=preview.description,
    )
    return File.of(text.encode(), "text/html")


@lru_cache(maxsize=8)
def _manifest(template: str, name: str) -> File:
    """Its addresses are relative to its own, so it holds under any sub-path."""
    text = _fill(template, name=json.dumps(name)[1:-1], description=HOME.description)
    return File.of(text.encode(), "application/manifest+json")


def _site_of(request: Request) -> SiteAddress:
    """Without a public URL, the address is the one that this request came to."""
    settings = context_of(request).settings
    root_path = request.scope.get("root_path", "").rstrip("/")
    secure = request.headers.get("x-forwarded-proto", request.url.scheme) == "https"
    own = f"{'https' if secure else 'http'}://{request.url.netloc}{quote(root_path)}"
    public = settings.public_url or ""
    return SiteAddress(settings.site_name, root_path, public or own, public)


def _answer_with(request: Request, name: str, preview: LinkPreview = HOME) -> Response:
    return page(current_build().templates[name], _site_of(request), preview).answer(request)


async def serve_game(request: Request) -> Response:
    preview = INVITATION if "invite" in request.query_params else HOME
    return _answer_with(request, "game.html", preview)


async def serve_challenge(request: Request) -> Response:
    return _answer_with(request, "game.html", CHALLENGE)


async def serve_staff_page(request: Request) -> Response:
    return _answer_with(request, "staff.html")


async def serve_manifest(request: Request) -> Response:
    template = current_build().templates["manifest.webmanifest"]
    return _manifest(template, context_of(request).settings.site_name).answer(request)


async def serve_static(request: Request) -> Response:
    file = current_build().static.get(request.path_params["name"].removesuffix("/"))
    if file is None:
        raise HTTPException(404)
    return file.answer(request)


def mount_web(app: FastAPI) -> None:
    """Add the browser game's routes. They answer GET and HEAD, and claim no other path."""
    current_build()
    for path, endpoint in (
        ("/", serve_game),
        ("/c/{challenge_id}", serve_challenge),
        ("/admin", serve_staff_page),
        ("/static/manifest.webmanifest", serve_manifest),
        ("/static/{name:path}", serve_static),
    ):
        app.add_route(path, endpoint, include_in_schema=False)
