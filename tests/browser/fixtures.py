"""The fixtures of tests that use a real browser."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import DESKTOP, PATIENCE, Visitor, launch_chromium
from tests.support.system import program

expect.set_options(timeout=PATIENCE)


# Not for longer: Playwright keeps an event loop running, which other tests would meet.
@pytest.fixture(scope="module")
def chromium():
    program("chromium")
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium, serve):
    """`visit(server)` opens the site in a browser profile of its own. `with_clock` lets the
    visitor `wait`.

    The test fails if a script throws, the security policy blocks anything, or a request goes to
    another host. It asks for `serve` so that the browsers close before the servers do.
    """
    contexts, faults = [], []

    def open_site(server, path="/", *, player=None, device=DESKTOP, with_clock=False, **options):
        defaults = {"locale": "en-GB", "timezone_id": "UTC", "reduced_motion": "reduce"}
        defaults["service_workers"] = "block"
        context = chromium.new_context(**defaults | device | options)
        context.set_default_timeout(PATIENCE)
        contexts.append(context)

        def check_console(message):
            if message.type == "error" and "Failed to load resource" not in message.text:
                faults.append(message.text)

        def check_request(request):
            if not request.url.removeprefix("blob:").startswith(server.url):
                faults.append(f"loaded from elsewhere: {request.url}")

        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("console", check_console)
        context.on("request", check_request)
        visitor = Visitor(context.new_page(), server)
        if with_clock:
            context.clock.install()
        if player:
            visitor.become(player)
        visitor.go(path)
        return visitor

    yield open_site
    for context in contexts:
        context.close()
    assert not faults, "\n".join(map(str, faults))
