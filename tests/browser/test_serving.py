"""The page and its files, over plain HTTP."""

import hashlib
import re
import struct
from html import unescape

import httpx
import pytest

from citrusy.server.files import WEB_ROOT, current_build
from citrusy.server.pages import SiteAddress, page
from tests.support.built import static
from tests.support.client import refused


def test_the_game_is_under_100_kb_gzipped(site):
    paths = ["/", *map(static, ("game.js", "game.css", "too-old.js", "service-worker.js"))]
    assert sum(int(site.http.get(path).headers["content-length"]) for path in paths) < 100_000


def test_no_script_writes_markup():
    for script in WEB_ROOT.rglob("*.js"):
        assert not re.search(r"(inner|outer|Adjacent)HTML", script.read_text("utf-8")), script


def test_the_page_and_all_that_it_links_are_served_strictly(site):
    home = site.http.get("/")
    links = re.findall(r'(?:href|src)="(/[^"]+)"', home.text)
    types = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
    types |= {"png": "image/png", "webmanifest": "application/manifest+json"}
    assert not [link for link in links if "staff" in link]
    assert {link.rpartition(".")[2] for link in links} == set(types)

    for path in ["/", "/c/any-id", *links]:
        answer = site.http.get(path)
        expected = types.get(path.rpartition(".")[2], "text/html")
        assert (answer.status_code, answer.headers["content-type"].split(";")[0]) == (200, expected)
        assert answer.headers["x-content-type-options"] == "nosniff"
        named_by_content = hashlib.sha256(answer.content).hexdigest()[:12] in path
        assert named_by_content == (expected not in ("text/html", types["webmanifest"]))
        lifetime = "public, max-age=31536000, immutable" if named_by_content else "no-cache"
        assert answer.headers["cache-control"] == lifetime
        again = site.http.get(path, headers={"If-None-Match": answer.headers["etag"]})
        assert (again.status_code, again.content) == (304, b"")

    assert site.http.get(static("icon.svg") + "/").is_success
    policy = home.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    plain = site.http.get("/", headers={"Accept-Encoding": "identity"})
    assert (plain.text, plain.headers.get("content-encoding")) == (home.text, None)
    assert home.headers["content-encoding"] == "gzip"
    head = site.http.head("/")
    assert (head.status_code, head.content, head.headers["etag"]) == (
        200,
        b"",
        home.headers["etag"],
    )


def test_other_paths_stay_the_apis(site):
    for path in (
        "/nothing",
        "/c/a/b",
        "/static/js/main.js",
        "/static/service-worker.js",
        "/static/game-000000000000.js",
        "/static/game.html",
        "/static/..%2Fasgi.py",
    ):
        refused(site.http.get(path), 404, "not_found")
    for path in ("/", static("game.js"), "/v1/editions/current"):
        refused(site.http.post(path), 405, "method_not_allowed")
    described = site.http.get("/openapi.json").json()["paths"]
    assert not [path for path in described if path == "/" or path.startswith(("/c/", "/static"))]


@pytest.mark.parametrize(
    ("root_path", "prefix"), [("/citrusy", "/citrusy"), ("/a/b", "/a/b"), ('/"><', "/%22%3E%3C")]
)
def test_links_keep_a_sub_path(root_path, prefix):
    site = SiteAddress("Citrusy", root_path, "https://example.org", "")
    text = page(current_build().templates["game.html"], site).content.decode()
    links = re.findall(r'(?:href|src)="([^"#]+)"', text)
    assert links
    assert all(link.startswith(f"{prefix}/static/") for link in links)


def link_preview(answer):
    found = re.findall(r'<meta property="og:([\w:]+)" content="([^"<>]*)">', answer.text)
    return {name: unescape(content) for name, content in found}


def test_links_unfold_with_a_title_and_a_picture(serve):
    name = 'A "grove" {name} {{title}}'
    site = serve(root_path="/play", site_name=name)
    titles = {"/": name, "/c/x": f"A challenge in {name}", "/?invite": f"Join a league in {name}"}
    for path, title in titles.items():
        preview = link_preview(site.http.get(f"/play{path}"))
        assert preview["title"] == title
        assert preview["image"] == f"{site.url}/play{static('preview.png')}"
    size = struct.unpack(">II", site.http.get(preview["image"]).content[16:24])
    assert size == (int(preview["image:width"]), int(preview["image:height"]))

    site.restart(public_url="https://example.org/play/")
    picture = link_preview(site.http.get("/play/"))["image"]
    assert picture == f"https://example.org/play{static('preview.png')}"


def test_the_manifest_has_the_sites_name_as_text_and_icons_that_exist(serve):
    site = serve(site_name='A "grove" \\ <b>')
    address = httpx.URL(site.url).join("/static/manifest.webmanifest")
    manifest = site.http.get(address).json()
    assert manifest["name"] == 'A "grove" \\ <b>'
    assert {site.http.get(address.join(icon["src"])).status_code for icon in manifest["icons"]} == {
        200
    }


def test_an_edition_is_kept_for_good_only_under_its_id(site):
    current = site.http.get("/v1/editions/current")
    by_id = site.http.get(f"/v1/editions/{current.json()['id']}")
    unknown = site.http.get(f"/v1/editions/{'0' * 16}")
    lifetimes = [each.headers["cache-control"] for each in (current, by_id, unknown)]
    assert lifetimes == ["no-store", "public, max-age=31536000, immutable", "no-store"]
