"""A player's daily round, which a test and the load benchmark both count."""

from playwright.sync_api import expect

from tests.support.system import eventually

WITHOUT_TIMED_REFRESHES = "window.setInterval = () => 0;"


def wait_for_worker(visitor):
    state = "navigator.serviceWorker.getRegistration().then((it) => it?.active?.state)"
    eventually(lambda: visitor.page.evaluate(state) == "activated")


def close_until_replaced(visitor, old_copy):
    """Chromium may keep a new worker waiting for as long as a page sends requests past the old."""
    page = visitor.page
    [new_copy] = eventually(lambda: set(page.evaluate("caches.keys()")) - {old_copy})
    page.goto("about:blank")
    [worker] = [each for each in page.context.service_workers if new_copy.endswith(each.url)]
    eventually(lambda: worker.evaluate("serviceWorker.state") == "activated")
    assert worker.evaluate("caches.keys()") == [new_copy]


def play_the_day(visitor):
    """From the home page to the board."""
    visitor.button("Play today’s deal").click()
    visitor.play_out(visitor.play)
    visitor.link("The whole leaderboard").click()
    expect(visitor.page.locator(".narrow .standings .mine")).to_be_visible()
