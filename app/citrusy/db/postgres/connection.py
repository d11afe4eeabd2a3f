"""One connection to PostgreSQL, and its errors made ours."""

import asyncio
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, TypeAlias

import asyncpg

from citrusy.db.query import Command, Query
from citrusy.db.session import (
    PATIENCE_SECONDS,
    DatabaseUnavailable,
    Duplicate,
    TableMissing,
    Transaction,
)

Driver: TypeAlias = "asyncpg.Connection[asyncpg.Record]"

DRIVER_ERRORS = (
    OSError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)

SIGNATURE = "/* citrusy */ "
"""Starts each of our statements, so that our transactions can be told from other programs'."""

GOODBYE_SECONDS = 0.2

# SQLSTATE classes: data, integrity and syntax errors are faults in our code, not outages.
_OUR_FAULTS = ("22", "23", "42")


class ReadOnly(DatabaseUnavailable):
    """It is a standby, or its host has switched writing off."""


def translate(error: Exception) -> Exception:
    """Our error for one of the driver's, or that same error if it shows a fault in our code."""
    if isinstance(error, asyncpg.UniqueViolationError):
        return Duplicate()
    if isinstance(error, asyncpg.UndefinedTableError):
        return TableMissing(str(error))
    if isinstance(error, asyncpg.ReadOnlySQLTransactionError):
        return ReadOnly(str(error))
    ours = getattr(error, "sqlstate", "").startswith(_OUR_FAULTS)
    if ours and not isinstance(error, asyncpg.InsufficientPrivilegeError):
        return error
    return DatabaseUnavailable(str(error).partition("\n")[0] or "it did not answer in time")


class Connection(Transaction):
    backend = "postgresql"

    def __init__(self, driver: Driver) -> None:
        self.driver = driver
        self.closing: asyncio.Task[None] | None = None
        self.query_seconds: float | None = None
        """Stands in for the limit that the driver was opened with."""

    async def execute(self, sql: str) -> None:
        try:
            await self.driver.execute(sql)
        except DRIVER_ERRORS as error:
            raise self._failure(error) from None

    async def fetch(self, query: Query[Any], parameters: Mapping[str, object]) -> list[Any]:
        compiled = query.compiled("postgresql")
        arguments = compiled.arguments(parameters)
        try:
            return await self.driver.fetch(
                SIGNATURE + compiled.sql, *arguments, timeout=self.query_seconds
            )
        except DRIVER_ERRORS as error:
            raise self._failure(error) from None

    async def run_many(self, command: Command, rows: Iterable[Mapping[str, object]]) -> None:
        compiled = command.compiled("postgresql")
        try:
            await self.driver.executemany(SIGNATURE + compiled.sql, map(compiled.arguments, rows))
        except DRIVER_ERRORS as error:
            raise self._failure(error) from None

    def _failure(self, error: Exception) -> Exception:
        failure = translate(error)
        if isinstance(failure, DatabaseUnavailable):
            self.abandon()
        return failure

    def abandon(self) -> asyncio.Task[None]:
        """Close it without keeping the caller waiting. Cutting it off instead would leave a
        statement that waits for a lock running on the server."""
        self.closing = self.closing or asyncio.create_task(close(self.driver, PATIENCE_SECONDS))
        return self.closing


async def close(driver: Driver, seconds: float = GOODBYE_SECONDS) -> None:
    with suppress(*DRIVER_ERRORS):
        await driver.close(timeout=seconds)
