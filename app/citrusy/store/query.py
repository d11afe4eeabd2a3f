"""Statements: SQLAlchemy expressions, compiled once for each database and run on its driver.

SQLAlchemy's own execution costs more than most of these statements, and no column needs it.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from sqlalchemy import BindParameter, ClauseElement, Column, Table, bindparam
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.dialects.postgresql import asyncpg
from sqlalchemy.engine import Dialect
from sqlalchemy.sql.compiler import SQLCompiler

Row = TypeVar("Row", covariant=True)
Backend: TypeAlias = Literal["sqlite", "postgresql"]
Upsert: TypeAlias = sqlite.Insert | postgresql.Insert
InsertInto: TypeAlias = Callable[[Table], Upsert]

_DIALECTS: dict[Backend, Dialect] = {"sqlite": sqlite.dialect(), "postgresql": asyncpg.dialect()}  # type: ignore[no-untyped-call]
_INSERTS: dict[Backend, InsertInto] = {"sqlite": sqlite.insert, "postgresql": postgresql.insert}


class Compiled:
    """A statement's SQL for one database, and the order of its parameters."""

    def __init__(self, expression: ClauseElement, backend: Backend) -> None:
        compiled = expression.compile(dialect=_DIALECTS[backend])
        assert isinstance(compiled, SQLCompiler)
        self.sql = compiled.string
        self.writes = expression.is_dml
        self._names = compiled.positiontup or []
        self._constants = {
            name: bind.value for bind, name in compiled.bind_names.items() if not bind.required
        }

    def arguments(self, parameters: Mapping[str, object]) -> list[object]:
        values = {**self._constants, **parameters}
        return [values[name] for name in self._names]


class Query(Generic[Row]):
    """A statement, and the type that is built from the columns of each row it returns.

    `ON CONFLICT` has a class for each database, so an upsert is given as a function of `insert`.
    """

    def __init__(
        self,
        expression: ClauseElement | Callable[[InsertInto], ClauseElement],
        row: Callable[..., Row],
    ) -> None:
        self._expression = expression
        self._compiled: dict[Backend, Compiled] = {}
        self.row = row

    def compiled(self, backend: Backend) -> Compiled:
        if backend not in self._compiled:
            expression = self._expression
            if not isinstance(expression, ClauseElement):
                expression = expression(_INSERTS[backend])
            self._compiled[backend] = Compiled(expression, backend)
        return self._compiled[backend]


class Command(Query[None]):
    """A statement that returns no rows."""

    def __init__(self, expression: ClauseElement | Callable[[InsertInto], ClauseElement]) -> None:
        super().__init__(expression, type(None))


def parameters(*names: str) -> dict[str, BindParameter[Any]]:
    """Values for an insert or update: each column takes the parameter of its own name."""
    return {name: bindparam(name) for name in names}


def columns(table: Table, names: Sequence[str]) -> list[Column[Any]]:
    return [table.c[name] for name in names]
