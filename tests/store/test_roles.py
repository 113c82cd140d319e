import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from relstore import RelstoreError, Store

NAME = 'ann "; DROP ROLE relstore; --'


@pytest.fixture
def reader(examples, command, monkeypatch):
    monkeypatch.setenv("RELSTORE_READER_PASSWORD", "let me read")
    assert "let me read" not in command("db", "reader", NAME).output
    yield make_conninfo(examples.url, user=NAME)
    examples.db.execute(psycopg.sql.SQL("DROP OWNED BY {0}; DROP ROLE {0}").format(psycopg.sql.Identifier(NAME)))


def test_a_reader_sees_every_view_with_no_prefix_and_later_ones_too(examples, reader, command):
    examples.db.execute("CREATE VIEW later AS SELECT 1")
    with psycopg.connect(reader) as db:
        for (view,) in db.execute("SELECT viewname FROM pg_views WHERE schemaname = 'relstore'").fetchall():
            count = f"SELECT count(*) FROM {view}"
            assert db.execute(count).fetchone() == examples.db.execute(count).fetchone()
    assert command("types", "--db", reader).stdout == command("types").stdout


@pytest.mark.parametrize(
    "change",
    ["DELETE FROM paper", "TRUNCATE relation", "DROP VIEW facts", "CREATE TABLE mine ()", "SELECT queue_discovery()"],
)
def test_a_reader_changes_nothing(reader, change):
    with psycopg.connect(reader) as db, pytest.raises(psycopg.errors.InsufficientPrivilege):
        db.execute(change)


def test_access_can_be_taken_away(reader, command):
    with pytest.raises(RelstoreError, match="Only the role that owns"):
        command("db", "reader", NAME, "--db", reader)
    command("db", "reader", NAME, "--revoke")
    with pytest.raises(psycopg.errors.InsufficientPrivilege):
        Store(reader)


@pytest.mark.parametrize(
    ("name", "message"), [("relstore", "can change the store"), ("x" * 64, "63 bytes"), ("public", "reserves")]
)
def test_unfit_roles_are_refused(store, command, name, message):
    with pytest.raises(RelstoreError, match=message):
        command("db", "reader", name, input="a\na\n")


@pytest.mark.parametrize(
    "attempt",
    [
        "COMMIT; DELETE FROM corpus",
        "WITH gone AS (DELETE FROM corpus RETURNING 1) SELECT * FROM gone",
        "DO 'BEGIN COMMIT; DELETE FROM corpus; END'",
        "DO 'BEGIN SET transaction_read_only = off; DELETE FROM corpus; END'",
        "SELECT queue_discovery()",
    ],
)
def test_the_sql_command_is_read_only(store, command, attempt):
    store.corpus(create=True)
    with pytest.raises(RelstoreError):
        command("sql", attempt)
    assert len(store.corpora()) == 1
    assert not store.sql("SELECT FROM jobs")
