"""What every screen must be, whatever it shows."""

from tests.browser.visitor import node_module


def check_looks(visitor, name):
    """axe finds no serious fault, and nothing is wider than the window."""
    page = visitor.page
    visitor.photograph(name, full_page=visitor.dialog.count() == 0)
    if not page.evaluate("'axe' in window"):
        page.evaluate(node_module("axe-core/axe.min.js").read_text("utf-8"))
    found = page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")
    faults = [
        (violation["id"], node["html"], node["failureSummary"])
        for violation in found["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert faults == [], name
    check_width(visitor)


def check_width(visitor):
    page = visitor.page
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
