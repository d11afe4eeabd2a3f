import gzip
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from citrusy.proof import source
from tests.cli.shell import citrusy
from tests.proof.files import COMMITMENT, random_game, record, replay, saved

RECORD = saved(record())
PROBLEM = saved({"code": "still_secret", "detail": "Come back after 01:00.\x1b[2J"})
ANSWERS = {
    "/plain": (200, {"Content-Length": len(RECORD)}, RECORD),
    "/packed": (200, {"Content-Encoding": "gzip"}, gzip.compress(RECORD)),
    "/moved": (307, {"Location": "/plain"}, b""),
    "/short": (200, {"Content-Length": len(RECORD)}, RECORD[:-9]),
    "/broken": (200, {"Transfer-Encoding": "chunked"}, b"ff\r\n{"),
    "/secret": (403, {}, PROBLEM),
    "/secret-packed": (403, {"Content-Encoding": "gzip"}, gzip.compress(PROBLEM)),
    "/proxy": (502, {}, b"<h1>Oops</h1>"),
}


class Canned(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/hang-up":
            return
        status, headers, body = ANSWERS[self.path]
        self.send_response_only(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture(scope="module")
def site():
    with HTTPServer(("127.0.0.1", 0), Canned) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_replay_from_a_file(tmp_path):
    (tmp_path / "game.json").write_bytes(saved(replay()))
    outcome = citrusy("verify", tmp_path / "game.json")
    assert (outcome.code, outcome.err) == (0, "")
    assert f"8 legal moves make a score of {random_game(0).score}." in outcome.out


@pytest.mark.parametrize(
    ("options", "code", "answer"),
    [
        ([], 0, f"shown on the day: {COMMITMENT}"),
        (["--commitment", f" {COMMITMENT.upper()}"], 0, "matches your commitment"),
        (["--commitment", "0" * 64], 1, "does not match your commitment"),
        (["--commitment", ""], 2, "64 hex digits"),
    ],
)
def test_the_commitment(options, code, answer):
    outcome = citrusy("verify", "-", *options, stdin=RECORD.decode())
    assert outcome.code == code
    assert answer in (outcome.err if code else outcome.out)


def test_a_name_cannot_steer_the_terminal():
    forged = record()
    forged["entries"][0] |= {"player": {"id": "a", "name": "\x1b[2KIt holds"}, "rank": 2}
    outcome = citrusy("verify", "-", stdin=saved(forged).decode())
    assert (outcome.code, outcome.out) == (1, "")
    assert outcome.err.startswith(r"Error: Entry 1 (\x1b[2KIt holds): the rank")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs POSIX pipes")
def test_a_pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    threading.Thread(target=(tmp_path / "pipe").write_bytes, args=[RECORD], daemon=True).start()
    assert "holds: 4 entries" in citrusy("verify", tmp_path / "pipe").out


@pytest.mark.parametrize("path", ["/plain", "/packed", "/moved"])
def test_a_record_from_a_url(site, path):
    assert "The record of 2026-12-25 holds: 4 entries" in citrusy("verify", site + path).out


@pytest.mark.parametrize(
    ("path", "complaint"),
    [
        ("/short", "cut off"),
        ("/broken", "cut off"),
        ("/secret", r"answered 403: Come back after 01:00.\x1b[2J"),
        ("/secret-packed", "answered 403: Come back after 01:00."),
        ("/proxy", "answered 502: Bad Gateway"),
        ("/hang-up", "Cannot download"),
        ("/a space", "Cannot download"),
    ],
)
def test_a_failed_download_says_why(site, path, complaint):
    outcome = citrusy("verify", site + path)
    assert outcome.code == 1
    assert complaint in outcome.err


def test_a_download_stops_at_the_limit(site, monkeypatch):
    monkeypatch.setattr(source, "MAX_FILE_BYTES", 100)
    assert "over the limit" in citrusy("verify", site + "/packed").err
