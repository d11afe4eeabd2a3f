"""Aborts a connection whose client has stopped reading, and spares one that reads slowly."""

import asyncio
import socket
import struct
import sys
from contextlib import suppress

STALL_SECONDS = 30

_LOOKS = 6
_MOST_UNSENT_BYTES = 32 * 1024
_LINGER_NOT_AT_ALL = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)
# Builds of Python for old systems, such as conda's, lack the name although the kernel has it.
_NOTSENT_LOWAT = getattr(socket, "TCP_NOTSENT_LOWAT", 25 if sys.platform == "linux" else None)


class StallWatch:
    """Closing would not do: a transport first waits until all that it holds has been sent."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._unsent = 0
        self._looks_in_vain = 0
        self._look_later()
        if _NOTSENT_LOWAT is not None:
            # Or the kernel takes in megabytes, and a slow reader shows no progress for minutes.
            self._set(socket.IPPROTO_TCP, _NOTSENT_LOWAT, _MOST_UNSENT_BYTES)

    def note_progress(self) -> None:
        self._unsent = 0

    def stop(self) -> None:
        self._timer.cancel()

    def _look_later(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(STALL_SECONDS / _LOOKS, self._look)

    def _look(self) -> None:
        before, self._unsent = self._unsent, self._transport.get_write_buffer_size()
        self._looks_in_vain = self._looks_in_vain + 1 if 0 < before <= self._unsent else 0
        if self._looks_in_vain < _LOOKS:
            self._look_later()
        else:
            self._set(socket.SOL_SOCKET, socket.SO_LINGER, _LINGER_NOT_AT_ALL)
            self._transport.abort()

    def _set(self, level: int, option: int, value: int | bytes) -> None:
        with suppress(OSError):  # a Unix socket has no TCP options, and a closed one has none
            self._transport.get_extra_info("socket").setsockopt(level, option, value)
