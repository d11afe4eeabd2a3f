"""Every statement suits both databases, and one that the executor cannot run is refused."""

import importlib
import pkgutil
import sqlite3
from contextlib import closing

import asyncpg
import pytest
import sqlalchemy as sa

import citrusy
from citrusy.core.tables import quotas
from citrusy.db.query import Command, Query, parameters
from citrusy.db.refusals import UnsupportedStatement
from tests.support.databases import run_async, sqlite_file
from tests.support.opened import with_database

ONLY_FOR_POSTGRESQL = {
    "citrusy.db.postgres.database._READ_ONLY",
    "citrusy.features.players.statements._TURN_TO_ERASE",
}


def every_statement():
    return {
        f"{module.name}.{name}": value
        for module in pkgutil.walk_packages(citrusy.__path__, "citrusy.")
        if module.name.startswith(("citrusy.core", "citrusy.db", "citrusy.features"))
        for name, value in vars(importlib.import_module(module.name)).items()
        if isinstance(value, Query)
    }


async def prepare(url, sql):
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(sqlite_file(url))) as connection:
            connection.execute(f"EXPLAIN {sql}", [None] * sql.count("?"))
    else:
        connection = await asyncpg.connect(url)
        try:
            await connection.prepare(sql)
        finally:
            await connection.close()


def test_the_database_accepts_every_statement(backend, database_url):
    with_database(database_url)
    statements = every_statement()
    assert "citrusy.features.games.statements._BY_ID" in statements
    faults = {}
    for name, query in statements.items():
        try:
            run_async(prepare(database_url, query.compiled(backend).sql))
        except (sqlite3.Error, asyncpg.PostgresError, sa.exc.CompileError) as error:
            faults[name] = error
    assert set(faults) == (ONLY_FOR_POSTGRESQL if backend == "sqlite" else set()), faults


def test_statements_are_private_so_that_callers_use_the_typed_functions():
    assert [name for name in every_statement() if "._" not in name] == []


class Trimmed(sa.TypeDecorator):
    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value, dialect):
        return value.strip()


def table_with(type_, **options):
    value = sa.Column("value", type_, **options)
    return sa.Table("things", sa.MetaData(), sa.Column("id", sa.Text, primary_key=True), value)


USED = quotas.c.used


@pytest.mark.parametrize(
    ("condition", "advice"),
    [
        (USED.in_([1, 2]), "Use a subquery"),
        (USED.in_([]), "Use a subquery"),
        (USED.not_in(sa.bindparam("some")), "Use a subquery"),
        (sa.bindparam("n", literal_execute=True) < USED, "literal_column"),
        (sa.bindparam("n", callable_=int) < USED, "pass the value"),
    ],
)
def test_a_parameter_that_needs_work_at_each_run_is_refused(condition, advice):
    with pytest.raises(UnsupportedStatement, match=advice):
        Query(sa.select(USED).where(condition), int)


@pytest.mark.parametrize("default", [7, lambda: 7])
def test_a_default_is_refused_unless_the_statement_gives_the_value(default):
    things = table_with(sa.Integer, default=default, onupdate=default)
    for write in (sa.insert, sa.update):
        with pytest.raises(UnsupportedStatement, match=r"things\.value.*server_default"):
            Command(write(things).values(parameters("id")))
        Command(write(things).values(parameters("id", "value")))
    with pytest.raises(UnsupportedStatement, match="server_default"):
        Command(lambda insert: insert(things).values(id="a").on_conflict_do_nothing())


@pytest.mark.parametrize(
    "type_",
    [
        sa.JSON(),
        sa.DateTime(),
        sa.Date(),
        sa.Uuid(),
        sa.Numeric(),
        sa.Float(asdecimal=True),
        sa.Enum("a", "b"),
        Trimmed(),
        sa.Text().with_variant(sa.JSON(), "postgresql"),
    ],
    ids=repr,
)
def test_a_type_that_needs_converting_is_refused_on_the_way_in_and_out(type_):
    things = table_with(type_)
    for statement in (
        sa.insert(things).values(parameters("id", "value")).returning(things.c.id),
        sa.select(things.c.id).where(things.c.value == sa.bindparam("value")),
        sa.select(things),
        sa.delete(things).returning(things.c.value),
    ):
        with pytest.raises(UnsupportedStatement, match="convert in the store's function"):
            Query(statement, tuple)


def test_plain_text_is_refused_since_it_might_write_past_the_writer():
    with pytest.raises(UnsupportedStatement, match="whether this statement writes"):
        Command(sa.text("DELETE FROM quotas"))


def test_a_query_that_gives_no_rows_is_refused():
    with pytest.raises(UnsupportedStatement, match="returning"):
        Query(sa.delete(quotas), int)


def test_what_the_advice_offers_runs(database_url):
    number = sa.bindparam("number", type_=sa.Integer)
    listed = Query(sa.select(number.in_([sa.literal(1), sa.literal(2)])), bool)

    async def job(db):
        return [await db.one(listed, number=each) for each in (2, 3)]

    assert with_database(database_url, job) == [True, False]


def test_a_value_given_with_params_is_used(database_url):
    query = Query(sa.select(sa.bindparam("number", 1)).params(number=2), int)
    assert with_database(database_url, lambda db: db.one(query)) == 2
