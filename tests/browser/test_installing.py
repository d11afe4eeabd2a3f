"""The game as an app: it can be installed, opens offline, and takes up a new release."""

import pytest
from playwright.sync_api import expect

from citrusy.server import pages
from tests.browser.situations import without_questions
from tests.support.system import eventually

pytestmark = pytest.mark.slow

WORKER_STATE = "navigator.serviceWorker.getRegistration().then((it) => it?.active?.state)"


@pytest.fixture
def release(monkeypatch):
    """`release(name, more)` adds to one of the game's files, as an upgrade would."""

    def forget_pages():
        pages.page.cache_clear()
        pages.service_worker.cache_clear()

    def change(name, more):
        old = pages.static_files()[name]
        monkeypatch.setitem(
            pages.static_files(), name, pages.Asset.of(old.content + more, old.media_type)
        )
        forget_pages()

    yield change
    forget_pages()


def test_under_a_sub_path_it_installs_opens_offline_and_updates(serve, visit, release):
    site = serve(root_path="/games/grove")
    game = site.nobody.start("free", seed="grove")
    visitor = visit(site, f"/games/grove#/game/{game['id']}", service_workers="allow")
    page = visitor.page
    tools = page.context.new_cdp_session(page)
    manifest = tools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["startUrl"] == f"{site.url}/games/grove/"
    obstacles = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in obstacles} <= {"in-incognito"}
    eventually(lambda: page.evaluate(WORKER_STATE) == "activated")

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
    release("js/main.js", b'document.body.dataset.release = "next";')
    page.reload()
    expect(page.locator("body")).to_have_attribute("data-release", "next")
    eventually(lambda: first_copy not in page.evaluate("caches.keys()"))
    site.stop()
    visitor.go("/games/grove/c/any")
    expect(visitor.heading("The server is not answering")).to_be_visible()
    page.context.set_offline(True)
    expect(visitor.heading("You are offline")).to_be_visible()
    expect(page.locator("body")).to_have_attribute("data-release", "next")
