"""The migrations give the declared schema, once, and leave a newer one alone."""

import re
import subprocess
import sys

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import create_mock_engine

from citrusy.db.migration import alembic_config
from citrusy.db.revisions import REVISIONS, SCHEMA_REVISION
from citrusy.errors import CitrusyError
from citrusy.features.schema import metadata
from tests.support.databases import sql
from tests.support.opened import with_database
from tests.support.servers import citrusy, environment
from tests.support.system import at_once

POSTGRES_CATALOGUE = """
    SELECT table_name::text, concat_ws(
        ' ', column_name, data_type, collation_name, is_nullable, column_default, is_identity
    ) FROM information_schema.columns WHERE table_schema = 'public'
    UNION ALL SELECT tablename::text, indexdef FROM pg_indexes WHERE schemaname = 'public'
    UNION ALL SELECT conrelid::regclass::text, conname || ' ' || pg_get_constraintdef(oid)
    FROM pg_constraint WHERE connamespace = 'public'::regnamespace
"""


@pytest.fixture
def database_url(databases, backend):
    """Not yet migrated."""
    return databases.new(backend)


def schema_of(url):
    """Each column, constraint, index and table option, in the database's own words."""
    if url.startswith("sqlite"):
        statements = sql(url, "SELECT tbl_name, sql FROM sqlite_master WHERE sql IS NOT NULL")
        between_parts = r"\n|, (?=\w+ [A-Z])"  # an added column is put on the line before it
        lines = [(t, line) for t, text in statements for line in re.split(between_parts, text)]
    else:
        lines = sql(url, POSTGRES_CATALOGUE)
    return {(t, line.strip(", \t").replace('"', "")) for t, line in lines if t != "alembic_version"}


def create_declared_tables(url, backend):
    def execute(statement, *_):
        sql(url, str(statement.compile(dialect=engine.dialect)))

    engine = create_mock_engine(f"{backend}://", execute)
    metadata.create_all(engine, checkfirst=False)


def test_the_migrations_give_exactly_the_declared_tables(databases, backend):
    migrated, declared = databases.new(backend), databases.new(backend)
    with_database(migrated)
    create_declared_tables(declared, backend)
    schema = schema_of(migrated)
    assert schema == schema_of(declared)
    assert {table for table, _ in schema} == set(metadata.tables)
    assert re.search("WITHOUT ROWID" if backend == "sqlite" else "id text C NO", str(schema))


def test_the_file_names_give_the_revisions_in_alembics_order():
    newest_first = ScriptDirectory.from_config(alembic_config()).walk_revisions()
    assert [script.revision for script in newest_first] == REVISIONS[::-1]


@pytest.mark.slow
def test_an_up_to_date_database_opens_without_alembic(databases):
    with_database(url := databases.new("sqlite"))
    command = [sys.executable, "-X", "importtime", "-m", "citrusy", "db", "migrate"]
    done = subprocess.run(command, env=environment(database_url=url), capture_output=True)
    assert (done.returncode, b"sqlalchemy" in done.stderr) == (0, True)
    assert b"alembic" not in done.stderr


@pytest.mark.slow
def test_commands_that_migrate_together_all_succeed(database_url):
    for outcome in at_once([lambda: citrusy("db", "migrate", database_url=database_url)] * 3):
        assert outcome.returncode == 0, outcome.stderr
    assert sql(database_url, "SELECT * FROM alembic_version") == [(SCHEMA_REVISION,)]


def test_a_newer_schema_is_refused_and_left_alone(database_url):
    with_database(database_url)
    sql(database_url, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(CitrusyError, match=r"9999.*newer"):
        with_database(database_url)
    assert sql(database_url, "SELECT * FROM alembic_version") == [("9999",)]


def test_a_migration_that_fails_half_way_leaves_nothing_behind(database_url):
    sql(database_url, "CREATE TABLE members (of_another_program INTEGER)")
    before = schema_of(database_url)
    with pytest.raises(CitrusyError, match="members"):
        with_database(database_url)
    assert schema_of(database_url) == before


def test_a_command_that_expects_data_makes_no_new_database(database_url, tmp_path):
    with pytest.raises(CitrusyError, match="no Citrusy data"):
        with_database(database_url, create=False)
    assert list(tmp_path.iterdir()) == []
    assert schema_of(database_url) == set()
