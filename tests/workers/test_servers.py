"""Other people's servers: old and new, with a password, and with no superuser."""

import os
from pathlib import Path
from urllib.parse import quote

import psutil
import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from relstore import RelstoreError, Store
from relstore.cli.password import without_database
from relstore.store.connection import dial

# RELSTORE_TEST_PG_BINS lists folders of PostgreSQL's programs, as PATH does.
LISTED = [Path(folder) for folder in os.environ.get("RELSTORE_TEST_PG_BINS", "").split(os.pathsep) if folder]
FOLDERS = LISTED or sorted(Path(__file__).parents[2].glob(".tools/postgresql-*/bin"))
ABSENT = pytest.mark.skip(reason="no other versions of PostgreSQL in .tools/postgresql-* or RELSTORE_TEST_PG_BINS")
VERSIONS = [pytest.param(folder.resolve(), id=folder.parent.name) for folder in FOLDERS] or [
    pytest.param(None, marks=ABSENT)
]


@pytest.mark.parametrize("programs", VERSIONS)
def test_an_owner_with_no_powers_can_do_everything(
    examples, managed_server, programs, papers, command, worker, rows, undisturbed, tmp_path, monkeypatch
):
    command("db", "backup", tmp_path / "private.zip")
    with managed_server(programs) as (url, administrator), Store(url) as store, dial(administrator) as admin:
        assert store.sql("SELECT rolsuper, rolcreaterole FROM pg_roles WHERE rolname = current_user") == [
            {"rolsuper": False, "rolcreaterole": False}
        ]
        monkeypatch.setenv("RELSTORE_DB", url)
        monkeypatch.setenv("RELSTORE_READER_PASSWORD", "let me read")
        command("run", papers, "--queue")
        worker().ends()
        assert rows(store) == undisturbed

        with pytest.raises(RelstoreError, match=r'(?s)administrator run this.*CREATE ROLE "ann"'):
            command("db", "reader", "ann")
        admin.execute("ALTER ROLE owner CREATEROLE")
        command("db", "reader", "ann")
        with Store(make_conninfo(url, user="ann", password="let me read")) as reader:
            assert rows(reader) == undisturbed
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                reader.db.execute("DELETE FROM paper")

        store.discover(5)
        assert command("db", "prune", "--keep", 0, "--yes").stdout == "1 runs and 1 jobs deleted\n"
        command("db", "backup", tmp_path / "managed.zip")
        command("db", "restore", tmp_path / "managed.zip", "--replace", "--db", examples.url)
        assert rows(examples) == rows(store) != undisturbed
        command("db", "restore", tmp_path / "private.zip", "--replace")
        assert rows(store) == undisturbed


def test_no_password_shows(managed_server, papers, start, gate):
    with managed_server() as (conninfo, _):
        parts = conninfo_to_dict(conninfo)
        url = f"postgresql://owner:{quote(parts['password'], safe='')}@/lab?host={parts['host']}"
        Store(url).close()
        shut = gate(url, "statement")
        start("run", papers, "--queue", "--db", url).ends()
        busy = start("--db", url, "worker", "--processes", 1), start("run", papers, "--corpus", "b", f"--db={url}")
        shut.reached(by=2)
        listed = [each.cmdline() for process in busy for each in (psutil.Process(process.pid), *process.children())]
        assert len(listed) >= 4
        shown = start("db", "url", "--db", url).ends() + start("jobs", "--db", url.replace("s3cret", "s3cret2")).ends(1)
        assert "password authentication failed" in shown
    assert "The database stopped the work" in busy[1].ends(1)
    busy[0].terminate()
    assert "s3cret" not in f"{listed} {shown} {busy[0].ends()} {busy[1].output}"


@pytest.mark.parametrize(
    ("given", "left", "url"),
    [
        ("--db a sql --db=b x", "sql x", "b"),
        ("remove -- --db a", "remove -- --db a", None),
        ("types --db", "types", None),
    ],
)
def test_the_url_is_taken_from_the_arguments(given, left, url):
    assert without_database(given.split()) == (left.split(), url)
