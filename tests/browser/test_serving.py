"""The page and its files, over plain HTTP."""

import gzip
import re
import struct
from html import unescape

import pytest

from citrusy.server.pages import WEB_ROOT, SiteAddress, page, static_files
from tests.support.client import refused


def test_the_client_is_under_150_kb_gzipped():
    others = ("admin/", "pictures/", "art.svg")  # the art is in the page
    files = [file for name, file in static_files().items() if not name.startswith(others)]
    files.append(page(SiteAddress("Citrusy", "", "https://example.org")))
    assert all(gzip.decompress(file.gzipped) == file.content for file in files)
    assert sum(len(file.gzipped) for file in files) < 150_000


def test_no_script_writes_markup():
    for script in WEB_ROOT.rglob("*.js"):
        assert not re.search(r"(inner|outer|Adjacent)HTML", script.read_text("utf-8")), script


def test_the_page_and_all_that_it_links_are_served_strictly_and_revalidated(site):
    home = site.http.get("/")
    links = re.findall(r'(?:href|src)="(/[^"]+)"', home.text)
    types = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
    types |= {"png": "image/png", "webmanifest": "application/manifest+json"}
    assert not [link for link in links if "admin" in link]
    assert {link.rpartition(".")[2] for link in links} == set(types)

    for path in ["/", "/c/any-id", *links]:
        answer = site.http.get(path)
        expected = types.get(path.rpartition(".")[2], "text/html")
        assert (answer.status_code, answer.headers["content-type"].split(";")[0]) == (200, expected)
        assert answer.headers["x-content-type-options"] == "nosniff"
        assert answer.headers["cache-control"] == "no-cache"
        again = site.http.get(path, headers={"If-None-Match": answer.headers["etag"]})
        assert (again.status_code, again.content) == (304, b"")

    assert site.http.get("/static/icon.svg/").is_success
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
        "/static/no.js",
        "/static/index.html",
        "/static/..%2Fasgi.py",
    ):
        refused(site.http.get(path), 404, "not_found")
    for path in ("/", "/static/js/main.js", "/v1/editions/current"):
        refused(site.http.post(path), 405, "method_not_allowed")
    described = site.http.get("/openapi.json").json()["paths"]
    assert not [path for path in described if path == "/" or path.startswith(("/c/", "/static"))]


@pytest.mark.parametrize(
    ("root_path", "prefix"), [("/citrusy", "/citrusy"), ("/a/b", "/a/b"), ('/"><', "/%22%3E%3C")]
)
def test_links_keep_a_sub_path(root_path, prefix):
    text = page(SiteAddress("Citrusy", root_path, "https://example.org")).content.decode()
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
        assert preview["image"] == f"{site.url}/play/static/pictures/preview.png"
    size = struct.unpack(">II", site.http.get(preview["image"]).content[16:24])
    assert size == (int(preview["image:width"]), int(preview["image:height"]))

    site.restart(public_url="https://example.org/play/")
    picture = link_preview(site.http.get("/play/"))["image"]
    assert picture == "https://example.org/play/static/pictures/preview.png"
