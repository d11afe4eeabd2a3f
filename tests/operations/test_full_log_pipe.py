"""A log pipe that nobody reads costs lines, and holds up neither a request nor a stop."""

import json
import logging
import os
import subprocess
import sys

import httpx
import pytest

from citrusy.logs import JsonFormatter
from tests.support.servers import CITRUSY, TEST_SETTINGS, environment

MORE_THAN_FIT = 40


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="sets the size of a pipe")
def test_a_server_drops_lines_counts_them_and_stops(databases):
    def ask(times):
        for _ in range(times):
            assert http.get("/v1").is_success

    def read():
        text = os.read(server.stderr.fileno(), 2**20)
        return [json.loads(line)["message"] for line in text.splitlines()]

    with subprocess.Popen(
        [*CITRUSY, "serve", "--port", "0"],
        env=environment(database_url=databases.new("sqlite"), **TEST_SETTINGS),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        pipesize=4096,
    ) as server:
        try:
            url = server.stdout.readline().split()[-1].decode()
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as http:
                ask(MORE_THAN_FIT)
                assert 0 < len(read()) < MORE_THAN_FIT
                ask(MORE_THAN_FIT)
                assert read()[0].startswith("Log lines were dropped")
                ask(MORE_THAN_FIT)
            server.terminate()
            assert server.wait(60) == 0
        finally:
            server.kill()


def test_a_long_line_is_cut_to_what_a_pipe_takes_at_once():
    def formatted(**fields):
        text = JsonFormatter().format(logging.makeLogRecord({"levelname": "ERROR"} | fields))
        assert len(text) < 4096
        return json.loads(text)

    trace = [f"file.py:{number} in function" for number in range(400)]
    crash = formatted(msg="It broke.", trace=trace)
    assert (crash["message"], crash["trace"][-100:]) == ("It broke.", trace[-100:])
    assert formatted(msg="Citrón " * 1000)["message"].startswith("Citrón Citrón")
