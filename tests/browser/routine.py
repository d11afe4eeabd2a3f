"""A player's daily round, which a test and the load benchmark both count."""

from playwright.sync_api import expect

from tests.support.system import eventually

WITHOUT_TIMED_REFRESHES = "window.setInterval = () => 0;"


def wait_for_worker(visitor):
    state = "navigator.serviceWorker.getRegistration().then((it) => it?.active?.state)"
    eventually(lambda: visitor.page.evaluate(state) == "activated")


def play_the_day(visitor):
    """From the home page to the board."""
    visitor.button("Play today’s deal").click()
    visitor.play_out(visitor.play)
    visitor.link("The whole leaderboard").click()
    expect(visitor.page.locator(".narrow .standings .mine")).to_be_visible()
