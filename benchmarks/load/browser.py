"""A real Chromium, 150 ms from the server: a first visit, and a returning player's day."""

import json
import time
from statistics import median
from types import SimpleNamespace
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from benchmarks.load.people import Account
from benchmarks.load.stage import Site
from benchmarks.load.wire import Asked, Wire, wire_to
from tests.browser.routine import WITHOUT_TIMED_REFRESHES, play_the_day, wait_for_worker
from tests.browser.visitor import PHONE, Visitor, launch_chromium
from tests.support.client import Client

_NOTE_THE_FIRST_BUTTON = """
new MutationObserver(() => {
    if (document.querySelector(".hero .button")) window.firstButton ??= performance.now();
}).observe(document, { childList: true, subtree: true });
"""


class Opening(NamedTuple):
    """Until the first button."""

    seconds: float
    requests: int


class Visits(NamedTuple):
    first: Opening
    returning: Opening
    whole_day: list[Asked]


def record(site: Site, player: Account) -> Visits:
    with wire_to(site.server.port) as wire, sync_playwright() as playwright:
        profile = launch_chromium(playwright).new_context(
            **PHONE,
            locale="en-GB",
            reduced_motion="reduce",
        )
        profile.add_init_script(WITHOUT_TIMED_REFRESHES + _NOTE_THE_FIRST_BUTTON)
        server = SimpleNamespace(url=wire.url, http=site.server.http)
        visitor = Visitor(profile.new_page(), server)
        first = _open(visitor, wire)
        wait_for_worker(visitor)

        visitor.become(Client(server.http, player.token, id=player.id, recovery_code=None))
        # The offer to keep the account comes only every fifth day.
        offered = json.dumps({"player": player.id, "askedAt": time.time() * 1000})
        visitor.page.evaluate("it => localStorage.setItem('citrusy:/:safekeeping', it)", offered)
        visitor.page.close()

        visitor = Visitor(profile.new_page(), server)
        returning = _open(visitor, wire)
        play_the_day(visitor)
        time.sleep(0.5)  # for the board's stream
        return Visits(first, returning, list(wire.asked))


def _open(visitor: Visitor, wire: Wire) -> Opening:
    wire.asked.clear()
    visitor.go("/")
    visitor.button("Play today’s deal").wait_for()
    began, waited = visitor.page.evaluate("[performance.timeOrigin, firstButton]")
    return Opening(waited / 1000, sum(each.at * 1000 < began + waited for each in wire.asked))


def print_table(visits: dict[str, list[Visits]]) -> None:
    """By version, the medians of its rounds."""
    figures = {
        "A returning player's wait, in seconds": lambda each: each.returning.seconds,
        "A first visit's wait, in seconds": lambda each: each.first.seconds,
        "Requests until then, returning": lambda each: each.returning.requests,
        "Requests until then, first": lambda each: each.first.requests,
        "All requests of a day's game": lambda each: len(each.whole_day),
    }
    print(f"| In Chromium | {' | '.join(visits)} |")
    print("|---" * (1 + len(visits)) + "|")
    for name, figure in figures.items():
        cells = (f"{median(map(figure, rounds)):.3g}" for rounds in visits.values())
        print(f"| {name} | {' | '.join(cells)} |")
    print(flush=True)
