"""The README works as typed, and the manual's links and tables are whole."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from fastapi import Body

from citrusy.asgi import Settings, create_app
from citrusy.errors import STATUS_OF
from tests.support.client import ok, refused
from tests.support.manual import manual, table
from tests.support.system import program

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(page):
    return page.read_text(encoding="utf-8")


def prose(page):
    return re.sub(r"```.*?```", "", read(page), flags=re.DOTALL)


def test_the_curl_walk_through_ends_on_the_leaderboard(server):
    program("curl")
    section = read(ROOT / "README.md").partition("## Play with curl")[2].partition("\n## ")[0]
    script = "".join(re.findall(r"```sh\n(.*?)```", section, re.DOTALL))
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    shown = subprocess.check_output(
        [program("bash"), "-euo", "pipefail", "-c", script.replace(":8000", f":{server.port}")],
        env=os.environ | {"PATH": path, "no_proxy": "*"},
        encoding="utf-8",
    )
    (entry,) = server.nobody.board()["entries"]
    assert '"code"' not in shown
    assert "Rank 1 of 1" in shown
    assert re.search(rf">\s+1\s+{entry['score']}\s.*{entry['player']['name']}", shown)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_pages_and_headings_that_exist(page):
    for file, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        if heading:
            titles = re.findall(r"^#+ (.*)", prose(target), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]


def test_the_readme_lists_every_page():
    paths = [page.relative_to(ROOT).as_posix() for page in PAGES[1:]]
    assert [path for path in paths if f"({path})" not in read(PAGES[0])] == []


@pytest.fixture(scope="module")
def operations():
    paths = create_app(Settings()).openapi()["paths"]
    return {
        f"{method.upper()} {path}": operation
        for path in paths
        if path.startswith("/v1")
        for method, operation in paths[path].items()
    }


def routes_in(text):
    return set(re.findall(r"`([A-Z]+ /v1[^`]*)`", text))


def test_every_route_is_listed(operations):
    assert routes_in(manual("api") + manual("identities")) == set(operations)


def test_the_staff_routes_are_listed_with_their_roles(operations):
    listed = {
        route: set(roles.split(", ")) - {"admin"}
        for routes, _, roles in table("api", "Staff")
        for route in routes_in(routes)
    }
    assert listed == {
        route: set(operation.get("x-roles", ()))
        for route, operation in operations.items()
        if " /v1/admin/" in route
    }


def test_every_error_code_is_listed_under_its_status():
    listed, status = {}, None
    for number, codes, _ in table("api", "Errors"):
        status = int(number or status)
        listed |= dict.fromkeys(re.findall(r"`(\w+)`", codes), status)
    assert listed == STATUS_OF | {"http_error": 400}


@pytest.mark.parametrize("name", ["architecture", "contributing"])
def test_the_files_that_a_page_names_exist(name):
    package = ROOT / "app" / "citrusy"
    folders = [ROOT, package, package / "features", package / "features" / "games"]
    folders += [ROOT / "frontend" / "src", ROOT / "frontend" / "src" / "game" / "texts"]
    paths = re.findall(r"`([\w/]+(?:\.py|\.js|/))`", manual(name))
    assert [p for p in paths if not any((folder / p).exists() for folder in folders)] == []


def test_the_example_of_a_hosts_own_route_greets_a_player(serve):
    example = re.search(r"```python\n(.*?)```", manual("operations"), re.DOTALL)[1]
    names = {}
    exec(example, names)
    host = serve(extend=lambda app: app.get("/greeting")(names["greet"]))
    assert ok(host.sign_up("Clementine").get("/greeting")) == "Hello, Clementine!"
    refused(host.nobody.get("/greeting"), 401, "unauthorized")


def test_the_recipe_posts_a_leagues_week_to_a_chat(serve, tmp_path):
    program("curl")
    posted = []
    site = serve(extend=lambda app: app.post("/chat")(lambda body=Body(): posted.append(body)))  # noqa: B008
    [ann] = site.finishers(30, names=['"Žofie"'])
    league = ann.found_league()
    site.clock.advance(days=3)
    script = re.search(r"```sh\n(.*?)```", manual("api"), re.DOTALL)[1]
    variables = {"API": f"{site.url}/v1", "TOKEN": ann.token, "LEAGUE": league["id"]}
    variables |= {"WEBHOOK": f"{site.url}/chat", "no_proxy": "*"}
    variables["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    subprocess.run([program("sh"), "-c", script], cwd=tmp_path, env=variables, check=True)
    assert re.search(rf'{ann.stats()["rating"]:.1f}.*"Žofie"', posted[0]["text"])
