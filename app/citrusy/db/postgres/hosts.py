"""Opens connections to whichever of a URL's hosts is the primary."""

import ssl
from functools import cached_property
from urllib.parse import urlencode

import asyncpg

from citrusy.db.postgres.connection import DRIVER_ERRORS, Driver
from citrusy.db.postgres.tls import name_missing_file, system_trust
from citrusy.db.session import PATIENCE_SECONDS, DatabaseUnavailable
from citrusy.settings.postgres_url import read_postgres_url


class Hosts:
    """asyncpg takes several hosts too, but one that is silent uses up the time of them all."""

    def __init__(self, url: str) -> None:
        self._url = read_postgres_url(url)
        self._in_order = self._url.hosts
        several = {"target_session_attrs": "primary"} if len(self._in_order) > 1 else {}
        self._query = urlencode(several | self._url.options)
        self.description = f"PostgreSQL at {','.join(self._url.hosts)}{self._url.path}"

    @cached_property
    def _tls(self) -> ssl.SSLContext | None:
        return system_trust(self._url.options)

    async def connect(self, *, statement_seconds: float | None, prepare: bool = False) -> Driver:
        """Tries the host that answered last time first."""
        hosts, causes = self._in_order, []
        for index, host in enumerate(hosts):
            try:
                driver = await asyncpg.connect(
                    f"postgresql://{self._url.login}{host}{self._url.path}?{self._query}",
                    ssl=self._tls,
                    timeout=self._url.connect_seconds or PATIENCE_SECONDS,
                    command_timeout=statement_seconds,
                    statement_cache_size=256 if prepare else 0,
                    max_cached_statement_lifetime=0,
                )
            except (*DRIVER_ERRORS, ValueError) as error:
                if isinstance(error, FileNotFoundError | PermissionError):
                    name_missing_file(self._url.options)
                cause = str(error).partition("\n")[0] or "it did not answer in time"
                causes.append(f"{host}: {cause}" if len(hosts) > 1 else cause)
            else:
                self._in_order = hosts[index:] + hosts[:index]
                return driver
        raise DatabaseUnavailable("; ".join(causes))
