"""Prometheus metrics. With `PROMETHEUS_MULTIPROC_DIR` set, they add up over all workers."""

import logging
import math
import os
import time
from contextlib import suppress
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from citrusy.errors import Unavailable

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)
_SECONDS_BETWEEN_WARNINGS = 60

log = logging.getLogger(__name__)


class Metrics:
    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        self._requests = Counter(
            "citrusy_requests",
            "Requests answered.",
            ["method", "route", "status"],
            registry=self._registry,
        )
        self._durations = Histogram(
            "citrusy_request_duration_seconds",
            "Time until the answer began.",
            ["method", "route"],
            buckets=_SECONDS,
            registry=self._registry,
        )
        self._series = cache(self._look_up)
        self._warned_at = -math.inf

    def record(self, method: str, route: str, status: int, seconds: float) -> None:
        """Never raises: a count is not worth an answer."""
        try:
            requests, durations = self._series(method, route, status)
            requests.inc()
            durations.observe(seconds)
        except Exception as error:
            self._warn(error)

    def exposition(self) -> bytes:
        if not os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
            return generate_latest(self._registry)
        try:
            of_all_workers = CollectorRegistry()
            MultiProcessCollector(of_all_workers)  # type: ignore[no-untyped-call]
            return generate_latest(of_all_workers)
        except Exception as error:
            self._warn(error)
            raise Unavailable("The metrics cannot be read. The server's log says why.") from None

    def _look_up(self, method: str, route: str, status: int) -> tuple[Counter, Histogram]:
        return self._requests.labels(method, route, status), self._durations.labels(method, route)

    def _warn(self, error: Exception) -> None:
        if time.monotonic() - self._warned_at >= _SECONDS_BETWEEN_WARNINGS:
            self._warned_at = time.monotonic()
            with suppress(Exception):  # from a host's log handler
                log.warning("The metrics are not working: %s: %s", type(error).__name__, error)
