"""`/metrics` counts every request once, whichever worker answers."""

import logging
import shutil
import signal
from contextlib import contextmanager

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.client import Client, ok, refused
from tests.support.processes import descendants, send

CLOSE = {"Connection": "close"}
TOKEN = "for-prometheus"


def scrape(client):
    return Client(client.http, TOKEN).request("GET", "/metrics", headers=CLOSE)


def samples(client, name, **labels):
    text = scrape(client).text
    return [
        sample
        for family in text_string_to_metric_families(text)
        for sample in family.samples
        if sample.name == name and labels.items() <= sample.labels.items()
    ]


@contextmanager
def paused(pid):
    send(signal.SIGSTOP, [pid])
    try:
        yield
    finally:
        send(signal.SIGCONT, [pid])


@pytest.mark.slow
def test_counts_add_up_over_workers_and_outlive_them(serve_process):
    server = serve_process(workers=2, metrics_token=TOKEN)
    nobody = server.nobody
    nobody.request("GET", "/healthz", headers=CLOSE)
    workers = descendants(server.process.pid, "spawn_main")

    def counted():
        [requests] = samples(nobody, "citrusy_requests_total", route="/v1", status="200")
        [timed] = samples(nobody, "citrusy_request_duration_seconds_count", route="/v1")
        return requests.value, timed.value

    for total, worker in zip((10, 20), workers, strict=True):
        with paused(worker):  # so the other one answers
            for _ in range(10):
                ok(nobody.request("GET", "/v1", headers=CLOSE))
            assert counted() == (total, total)
    send(signal.SIGKILL, workers)
    assert counted() == (20, 20)


@pytest.mark.slow
def test_old_and_new_workers_answer_after_their_folder_is_deleted(
    serve_process, tmp_path, monkeypatch
):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    server = serve_process(workers=2, metrics_token=TOKEN)
    nobody = server.nobody
    [folder] = tmp_path.glob("citrusy-metrics-*")
    shutil.rmtree(folder)
    ok(nobody.request("GET", "/v1", headers=CLOSE))
    send(signal.SIGKILL, descendants(server.process.pid, "spawn_main"))
    ok(nobody.request("GET", "/v1", headers=CLOSE))
    refused(scrape(nobody), 503, "unavailable")
    assert "The metrics are not working" in server.log


def test_a_hosts_broken_log_handler_fails_no_request(serve, monkeypatch):
    class Broken(logging.Handler):
        def emit(self, record):
            tried.append(record)
            raise ConnectionError

    tried = []
    server = serve()
    monkeypatch.setattr(logging.getLogger("citrusy.requests"), "handlers", [Broken()])
    ok(server.nobody.get("/v1"))
    assert tried


def test_made_up_paths_and_methods_add_no_series(serve):
    nobody = serve(metrics_token=TOKEN).nobody
    for number in range(3):
        nobody.get(f"/v1/games/{number}")
        nobody.request("PROPFIND", f"/{number}")
    found = samples(nobody, "citrusy_requests_total")
    assert {(s.labels["method"], s.labels["route"], s.value) for s in found} == {
        ("GET", "/v1/games/{id}", 3),
        ("OTHER", "other", 3),
    }


def test_only_their_token_reads_them(serve):
    server = serve(metrics_token=TOKEN)
    for client in (server.nobody, server.sign_up(), Client(server.http, TOKEN[:-1])):
        refused(client.get("/metrics"), 401, "unauthorized")
    assert samples(server.nobody, "citrusy_requests_total", status="401")


@pytest.mark.parametrize("unset", [None, ""])
def test_without_a_token_nobody_reads_them_and_the_setting_is_named(serve, unset):
    nobody = serve(metrics_token=unset).nobody
    for answer in (nobody.get("/metrics"), scrape(nobody)):
        refused(answer, 401, "unauthorized")
        assert "CITRUSY_METRICS_TOKEN" in answer.text
