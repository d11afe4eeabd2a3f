"""A worker that has run out of file descriptors answers those who are connected already."""

import pytest

from tests.support.client import ok, refused

resource = pytest.importorskip("resource")

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit"),
]


def test_nothing_that_play_needs_is_loaded_late(serve_process, database_url):
    server = serve_process(database_url=database_url, metrics_token="scraper")
    ok(server.nobody.get("/readyz"))
    ok(server.nobody.get("/v1/daily"))
    limits = resource.prlimit(server.pid, resource.RLIMIT_NOFILE)
    resource.prlimit(server.pid, resource.RLIMIT_NOFILE, (0, limits[1]))

    ann = server.sign_up("Zo\xeb \U0001f469\u200d\U0001f33e")
    assert ann.finish_daily()["status"] == "finished"
    for path in ("/v1/players/me/export", "/openapi.json", "/docs"):
        assert ann.get(path).status_code == 200, path
    assert server.http.get("/metrics", headers={"Authorization": "Bearer scraper"}).is_success
    hint = f"/v1/games/{ann.start('free')['id']}/hint"
    refused(ann.get(hint), 503, "unavailable")

    resource.prlimit(server.pid, resource.RLIMIT_NOFILE, limits)
    ok(ann.get(hint))
    assert '"level": "error"' not in server.log
