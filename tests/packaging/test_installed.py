"""However it was installed, Citrusy migrates, serves its page, and plays a whole game."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx
import pytest

from tests.support.servers import ZONE_AT_MIDDAY
from tests.support.system import free_port

pytestmark = pytest.mark.slow

SCRIPTS = "Scripts" if sys.platform == "win32" else "bin"
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if not name.startswith(("CITRUSY_", "PYTHON"))
} | {"CITRUSY_TIMEZONE": ZONE_AT_MIDDAY}


@contextmanager
def serving(command, folder):
    port = free_port()
    folder.mkdir()
    server = subprocess.Popen([*command, "--port", str(port)], cwd=folder, env=ENVIRONMENT)
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=30, trust_env=False) as http:
            wait_until_ready(http, server)
            yield http
            server.terminate()
            server.wait(30)
            with pytest.raises(httpx.TransportError):
                http.get("/healthz")
    finally:
        server.kill()
        server.wait()
    assert (folder / "citrusy.db").exists()


def wait_until_ready(http, server):
    deadline = time.monotonic() + 600
    while server.poll() is None and time.monotonic() < deadline:
        try:
            http.get("/readyz").raise_for_status()
        except httpx.HTTPError:
            time.sleep(0.1)
        else:
            return
    pytest.fail("The server did not start.")


def play_the_daily_deal(http):
    def call(method, path, body=None):
        return http.request(method, path, json=body).raise_for_status().json()

    page = http.get("/").raise_for_status().text
    script = re.search(r'<script[^>]* src="([^"]+)"', page)[1]
    assert "javascript" in http.get(script).raise_for_status().headers["content-type"]
    http.get("/docs").raise_for_status()

    http.headers["Authorization"] = (
        f"Bearer {call('POST', '/v1/players', {'name': 'Žofie'})['token']}"
    )
    game = call("POST", "/v1/games", {"mode": "daily"})
    while game["status"] == "playing":
        move = call("GET", f"/v1/games/{game['id']}/legal-moves")["moves"][0]
        game = call("POST", f"/v1/games/{game['id']}/moves", move)
    (entry,) = call("GET", f"/v1/leaderboards/{game['date']}")["entries"]
    assert (entry["rank"], entry["player"]["name"], entry["score"]) == (1, "Žofie", game["score"])

    # A hint needs a solver process, which must find the package too.
    assert call("GET", f"/v1/games/{call('POST', '/v1/games')['id']}/hint")["move"]["turn"] == 1


def test_served_by_the_launcher_and_then_installed_outside_the_checkout(checkout, tmp_path):
    """Both share one environment, since installing the dependencies takes most of the time."""
    with serving([sys.executable, checkout / "run.py", "serve"], tmp_path / "launched") as http:
        play_the_daily_deal(http)
    installed = {path.name.partition("-")[0] for path in checkout.glob(".venv/**/*.dist-info")}
    assert "fastapi" in installed
    assert not installed & {"hatchling", "hypothesis", "pytest"}

    scripts = checkout / ".venv" / SCRIPTS
    install = [scripts / "python", "-m", "pip", "-q", "install", f"git+{checkout.as_uri()}"]
    subprocess.run(install, env=ENVIRONMENT, check=True)  # by way of a wheel
    for folder in ("app", "migrations"):
        shutil.rmtree(checkout / folder)

    with serving([scripts / "citrusy", "serve"], tmp_path / "served") as http:
        play_the_daily_deal(http)
    with serving([scripts / "uvicorn", "citrusy.asgi:app"], tmp_path / "hosted") as http:
        play_the_daily_deal(http)
