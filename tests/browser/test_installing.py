"""The game as an app: it can be installed, opens offline, and takes up a new release."""

import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from citrusy.server import files
from tests.browser.routine import close_until_replaced, wait_for_worker
from tests.browser.situations import without_questions
from tests.browser.visitor import BLANK, FRONTEND, node_module
from tests.support.client import refused
from tests.support.system import program

pytestmark = pytest.mark.slow


@pytest.fixture
def workshop(tmp_path, monkeypatch):
    """A copy of the sources, whose build the test's servers show. Gives its `frontend/`."""
    node_module("esbuild")
    copy = tmp_path / "frontend"
    shutil.copytree(FRONTEND, copy, ignore=shutil.ignore_patterns("node_modules", "generated"))
    (copy / "node_modules").symlink_to(FRONTEND / "node_modules")
    shutil.copytree(files.WEB_ROOT, tmp_path / "app/citrusy/web")
    monkeypatch.setattr(files, "WEB_ROOT", tmp_path / "app/citrusy/web")
    return copy


def build(workshop, *options):
    command = [program("node"), workshop / "build.js", *options]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def edit(workshop, mark):
    with (workshop / "src/game/main.js").open("a", encoding="utf-8") as source:
        source.write(f'document.body.dataset.release = "{mark}";')


def release(workshop):
    edit(workshop, "next")
    assert build(workshop).returncode == 0


def test_a_save_reaches_a_running_server_with_its_source_map(site, workshop):
    def script():
        return site.http.get(re.search(r"/static/game-\w+\.js", site.http.get("/").text)[0])

    old = script()
    assert build(workshop, "--check").returncode == 0
    edit(workshop, "first")
    assert "Run `npm run build`" in build(workshop, "--check").stderr

    command = [program("node"), workshop / "build.js", "--watch"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as watcher:
        try:
            assert watcher.stdout.readline().startswith("Built")
            edit(workshop, "second")
            assert watcher.stdout.readline().startswith("Built")
        finally:
            watcher.terminate()
    assert '"second"' in script().text
    source_map = site.http.get(f"/static/{script().headers['SourceMap']}").json()
    assert "../src/game/main.js" in source_map["sources"]
    refused(site.http.get(old.url), 404, "not_found")


def keep_everything(app):
    """Tells browsers what a proxy with `expires 1y` would."""

    @app.middleware("http")
    async def for_a_year(request, call_next):
        response = await call_next(request)
        response.headers["Cache-Control"] = "max-age=31536000"
        return response


def test_under_a_sub_path_it_installs_opens_offline_and_updates(serve, visit, workshop):
    site = serve(root_path="/games/grove", extend=keep_everything)
    game = site.nobody.start("free", seed="grove")
    visitor = visit(site, f"/games/grove#/game/{game['id']}", service_workers="allow")
    page = visitor.page
    tools = page.context.new_cdp_session(page)
    manifest = tools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["startUrl"] == f"{site.url}/games/grove/"
    obstacles = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in obstacles} <= {"in-incognito"}
    wait_for_worker(visitor)

    move = site.nobody.choose(game, without_questions)
    visitor.aim(move)
    site.stop()
    visitor.place.click()
    page.reload()
    expect(visitor.heading("The server is not answering")).to_be_visible()
    expect(page.get_by_text("Your move is kept on this device")).to_be_visible()
    visitor.photograph("offline")
    site.start()
    visitor.expect_turn_after(move)

    [first_copy] = page.evaluate("caches.keys()")
    release(workshop)
    visitor.go(BLANK)
    visitor.go("/games/grove/")
    expect(page.locator("body")).to_have_attribute("data-release", "next")
    close_until_replaced(visitor, first_copy)
    site.stop()
    visitor.go("/games/grove/c/any")
    expect(visitor.heading("The server is not answering")).to_be_visible()
    page.context.set_offline(True)
    expect(visitor.heading("You are offline")).to_be_visible()
    expect(page.locator("body")).to_have_attribute("data-release", "next")
