"""Statements: SQLAlchemy expressions, compiled once for each database and run on its driver.

SQLAlchemy's own execution costs more than most of these statements, and cannot let several writes
share a commit. A statement that would need it is refused when it is made: see `refusals`.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from sqlalchemy import (
    BindParameter,
    ClauseElement,
    Column,
    ColumnElement,
    Integer,
    Table,
    UpdateBase,
    bindparam,
    literal_column,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.dialects.postgresql import asyncpg
from sqlalchemy.engine import Dialect
from sqlalchemy.sql.compiler import SQLCompiler

from citrusy.db.refusals import refuse_unsupported

Row = TypeVar("Row", covariant=True)
Backend: TypeAlias = Literal["sqlite", "postgresql"]
Upsert: TypeAlias = sqlite.Insert | postgresql.Insert
InsertInto: TypeAlias = Callable[[Table], Upsert]

_DIALECTS: dict[Backend, Dialect] = {"sqlite": sqlite.dialect(), "postgresql": asyncpg.dialect()}  # type: ignore[no-untyped-call]
_INSERTS: dict[Backend, InsertInto] = {"sqlite": sqlite.insert, "postgresql": postgresql.insert}


class Compiled:
    """A statement's SQL for one database, and the order of its parameters."""

    def __init__(self, compiled: SQLCompiler) -> None:
        self.sql = compiled.string
        self.writes = isinstance(compiled.statement, UpdateBase)
        self._names = compiled.positiontup or []
        values = compiled.params
        self._constants = {
            name: values[name] for bind, name in compiled.bind_names.items() if not bind.required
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
        self.row = row
        # Compiling slows every start, and one database's SQL shows all that is refused.
        compiled = self._compile("sqlite")
        refuse_unsupported(compiled, _DIALECTS.values(), rows=not isinstance(self, Command))
        self._compiled: dict[Backend, Compiled] = {"sqlite": Compiled(compiled)}

    def compiled(self, backend: Backend) -> Compiled:
        if backend not in self._compiled:
            self._compiled[backend] = Compiled(self._compile(backend))
        return self._compiled[backend]

    def _compile(self, backend: Backend) -> SQLCompiler:
        expression = self._expression
        if not isinstance(expression, ClauseElement):
            expression = expression(_INSERTS[backend])
        compiled = expression.compile(dialect=_DIALECTS[backend])
        assert isinstance(compiled, SQLCompiler)
        return compiled


class Command(Query[None]):
    """A statement that returns no rows."""

    def __init__(self, expression: ClauseElement | Callable[[InsertInto], ClauseElement]) -> None:
        super().__init__(expression, type(None))


def parameters(*names: str) -> dict[str, BindParameter[Any]]:
    """Values for an insert or update: each column takes the parameter of its own name."""
    return {name: bindparam(name) for name in names}


def columns(table: Table, names: Sequence[str]) -> list[Column[Any]]:
    return [table.c[name] for name in names]


def constant(number: int) -> ColumnElement[int]:
    """Written into the SQL, where it costs nothing to pass and the planner can see it."""
    return literal_column(str(number), Integer)
