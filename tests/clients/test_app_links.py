"""The clients page's recipe for app links, in a real nginx."""

import re
from pathlib import Path

import httpx
import pytest

from tests.operations.conftest import folder  # noqa: F401
from tests.support.client import ok
from tests.support.nginx import nginx

PAGE = Path(__file__).parents[2] / "docs/clients.md"


@pytest.mark.slow
def test_both_files_are_served_as_json(folder):  # noqa: F811
    [recipe] = re.findall(r"```nginx\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    with nginx(folder, recipe) as origin:
        apple, android = (
            httpx.get(f"{origin}/.well-known/{name}", trust_env=False)
            for name in ("apple-app-site-association", "assetlinks.json")
        )
    assert apple.headers["Content-Type"] == android.headers["Content-Type"] == "application/json"
    assert ok(apple)["applinks"]["details"][0]["components"] == [{"/": "/c/*"}]
    assert ok(android)[0]["target"]["namespace"] == "android_app"
