"""What a streamed answer does when its client stops reading."""

import asyncio

from citrusy.http import streams
from tests.support.databases import run_async


def test_a_client_that_stops_reading_is_dropped_and_its_source_closed(monkeypatch):
    monkeypatch.setattr(streams, "_STALL_SECONDS", 0.05)
    sent, closed = [], []

    async def endless():
        try:
            while True:
                yield b"more"
        finally:
            closed.append(True)

    async def never():
        await asyncio.Event().wait()

    async def send(message):
        sent.append(message)
        if len(sent) == 3:
            await never()

    run_async(asyncio.wait_for(streams.Stream(endless(), "text/plain", {})({}, never, send), 60))
    assert closed
    assert [message.get("more_body") for message in sent] == [None, True, True]
