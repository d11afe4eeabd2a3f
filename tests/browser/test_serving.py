"""The page and its files, over plain HTTP."""

import gzip
import re

import pytest

from citrusy.api.web import WEB_ROOT, page, static_files
from tests.support.client import refused


def test_the_client_is_under_150_kb_gzipped():
    files = [page(""), *static_files().values()]
    assert sum(len(gzip.compress(file.content, 1)) for file in files) < 150_000


def test_no_script_writes_markup():
    for script in WEB_ROOT.rglob("*.js"):
        assert not re.search(r"(inner|outer|Adjacent)HTML", script.read_text("utf-8")), script


def test_the_page_and_all_that_it_links_are_served_strictly_and_revalidated(site):
    home = site.http.get("/")
    links = re.findall(r'(?:href|src)="(/[^"]+)"', home.text)
    types = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
    assert {link.rpartition(".")[2] for link in links} == set(types)

    for path in ["/", "/c/any-id", *links]:
        answer = site.http.get(path)
        expected = types.get(path.rpartition(".")[2], "text/html")
        assert (answer.status_code, answer.headers["content-type"].split(";")[0]) == (200, expected)
        assert answer.headers["x-content-type-options"] == "nosniff"
        assert answer.headers["cache-control"] == "no-cache"
        again = site.http.get(path, headers={"If-None-Match": answer.headers["etag"]})
        assert (again.status_code, again.content) == (304, b"")

    policy = home.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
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
    ("root_path", "prefix"), [("/citrusy", "/citrusy"), ("/a/b/", "/a/b"), ('/"><', "/%22%3E%3C")]
)
def test_links_keep_a_sub_path(root_path, prefix):
    links = re.findall(r'(?:href|src)="([^"#]+)"', page(root_path).content.decode())
    assert links
    assert all(link.startswith(f"{prefix}/static/") for link in links)
