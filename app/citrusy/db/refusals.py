"""What only SQLAlchemy's own executor can run. Ours would fail on it, or store the wrong value."""

from collections.abc import Iterable

import sqlalchemy as sa
from sqlalchemy.engine import Dialect
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.types import NullType, TypeEngine

_PLAIN_TYPES = (sa.Integer, sa.Float, sa.Boolean, sa.String, sa.LargeBinary, NullType)


class UnsupportedStatement(TypeError):
    """A fault in our code, found when the statement's module is imported."""

    def __init__(self, advice: str, compiled: SQLCompiler) -> None:
        super().__init__(f"{advice}\n\n{compiled.string}")


def refuse_unsupported(compiled: SQLCompiler, dialects: Iterable[Dialect], *, rows: bool) -> None:
    """`rows` says whether the caller expects any. Types are checked for each of `dialects`."""
    statement = compiled.statement
    if not isinstance(statement, sa.Select | sa.CompoundSelect | sa.UpdateBase):
        raise UnsupportedStatement(
            "Nothing tells whether this statement writes. "
            "Build it with select(), insert(), update() or delete().",
            compiled,
        )
    returned = list(statement.exported_columns)
    if rows and not returned:
        raise UnsupportedStatement(
            "This statement gives no rows. Add returning(), or make it a Command.", compiled
        )
    for parameter in compiled.bind_names:
        _check_parameter(parameter, compiled)
    for column in (*compiled.insert_prefetch, *compiled.update_prefetch):
        raise UnsupportedStatement(
            f"The default or onupdate of {column} would not run, and NULL would be stored. "
            "Give the value in values(), or use server_default.",
            compiled,
        )
    types = {each.type for each in (*compiled.bind_names, *returned)}
    for dialect in dialects:
        for type_ in types:
            _check_type(type_.dialect_impl(dialect), compiled)


def _check_parameter(parameter: sa.BindParameter[object], compiled: SQLCompiler) -> None:
    if parameter.expanding:
        raise UnsupportedStatement(
            "A list in in_() or not_in() is expanded at each run, but our SQL is compiled once. "
            "Use a subquery or, for a fixed list, in_([literal(1), literal(2)]).",
            compiled,
        )
    if parameter.literal_execute:
        raise UnsupportedStatement(
            "literal_execute changes the SQL at each run, but ours is compiled once. "
            "Use a plain bindparam(), or literal_column() for a constant.",
            compiled,
        )
    if parameter.callable:
        raise UnsupportedStatement(
            "A parameter's callable_ would not be called at each run. "
            "Use a plain bindparam(), and pass the value.",
            compiled,
        )


def _check_type(type_: TypeEngine[object], compiled: SQLCompiler) -> None:
    converts = isinstance(type_, sa.Enum) or (isinstance(type_, sa.Float) and type_.asdecimal)
    if converts or not isinstance(type_, _PLAIN_TYPES):
        raise UnsupportedStatement(
            f"Values of {type_!r} would reach the driver, and come back, unconverted. "
            "Use an integer, float, boolean, text or bytes, and convert in the store's function: "
            "JSON as Text, a time as an Instant in a BigInteger.",
            compiled,
        )
