"""Real processes, and ways to catch them in the middle of a stage. Every wait is for a condition."""

import os
import secrets
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from relstore import Store
from relstore.store.connection import dial
from relstore.store.server import PrivateServer

PATIENCE = 300  # seconds; only a test that fails waits this long
FAULTS = Path(__file__).parent / "faults"
# The views without their serial numbers, which a transaction that is rolled back uses up.
VIEWS = {
    "papers": "paper, text",
    "mentions": "paper, mention, start_char, end_char, entity",
    "entities": "entity, papers, mentions, general",
    "instances": "paper, left_mention, right_mention, sequence, predicate",
    "relations": "paper, head, type, tail, confidence, head_mention, tail_mention",
    "relation_types": "name, size, patterns",
    "runs": "representation, k, papers, published",
    "memberships": "paper, left_mention, right_mention, cluster, reversed",
    "set_aside": "paper",
}


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return result


def rows_of(store, corpus="default"):
    return {
        view: store.sql(f"SELECT {columns} FROM {view} WHERE corpus = %s ORDER BY {columns}", [corpus])
        for view, columns in VIEWS.items()
    }


class Process(subprocess.Popen):
    def __init__(self, arguments, log, env):
        self.log = log
        paths = os.pathsep.join(filter(None, [str(FAULTS), os.environ.get("PYTHONPATH")]))
        with log.open("w") as stream:
            super().__init__(
                [sys.executable, "-m", "relstore", *map(str, arguments)],
                stdin=subprocess.DEVNULL,
                stdout=stream,
                stderr=stream,
                env=os.environ | {"PYTHONPATH": paths} | env,
                start_new_session=True,
            )

    @property
    def output(self):
        return self.log.read_text()

    def children(self):
        return psutil.Process(self.pid).children(recursive=True)

    def ends(self, status=0):
        assert self.wait(PATIENCE) == status, self.output
        assert "Traceback" not in self.output
        return self.output

    def stop(self, number):
        """Send a signal as a terminal does, to its group, and see that it leaves no process behind."""
        children = self.children()
        os.killpg(self.pid, number)
        self.wait(PATIENCE)
        wait_until(lambda: not any(map(_alive, children)))


def _alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Gate:
    """Holds up whoever writes to a table, until it is opened."""

    def __init__(self, url, table, processes):
        self.table, self.db, self.processes = table, dial(url), processes
        self.db.execute(f"BEGIN; LOCK {table} IN SHARE MODE")

    def reached(self, by=1, lock="relation"):
        """Wait until this many connections are waiting."""
        waiting = (
            "SELECT count(*) FROM pg_locks WHERE NOT granted AND locktype = %s"
            " AND coalesce(relation = %s::regclass, true)"
            " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
        )

        def arrived():
            assert any(process.poll() is None for process in self.processes), "every process has ended"
            return self.db.execute(waiting, [lock, self.table]).fetchone()[0] >= by

        wait_until(arrived)

    def open(self):
        self.db.close()


@pytest.fixture
def until():
    return wait_until


@pytest.fixture
def rows():
    return rows_of


@pytest.fixture(scope="session")
def undisturbed(database, examples_template):
    """The rows after an inline `run` on the examples."""
    with database(examples_template) as url, Store(url) as store:
        found = rows_of(store)
    assert len(found["relations"]) > 100
    return found


@pytest.fixture
def papers(jsonl, example_papers):
    return jsonl(example_papers)


@pytest.fixture
def started():
    """The test's processes. Any that are left are killed, and a failure shows what each printed."""
    processes = []
    yield processes
    for process in processes:
        if process.poll() is None:
            for child in process.children():
                with suppress(psutil.NoSuchProcess):
                    child.kill()
            process.kill()
            process.wait()
        print(*process.args[3:], "printed:\n", process.output)


@pytest.fixture
def start(started, tmp_path):
    """Start a command in the background. Keywords are environment variables."""

    def launch(*arguments, **env):
        started.append(Process(arguments, tmp_path / f"{len(started)}.log", env))
        return started[-1]

    return launch


@pytest.fixture
def worker(start):
    return lambda *more, **env: start("worker", "--processes", 1, "--timeout", 8, "--until-done", *more, **env)


@pytest.fixture
def gate(started):
    with ExitStack() as stack:

        def shut(url, table):
            made = Gate(url, table, started)
            stack.callback(made.open)
            return made

        yield shut


@pytest.fixture
def managed_server(tmp_path):
    """A context manager for a server like a hosted one: a password is needed, and the database's owner has no powers.

    It gives the owner's URL and the administrator's.
    """

    @contextmanager
    def make(programs=None):
        server, password = PrivateServer(tmp_path / "managed"), f"s3cret @/:'{secrets.token_hex(4)}"
        with pytest.MonkeyPatch.context() as patch:
            if programs:
                patch.setenv("RELSTORE_PG_BIN", str(programs))
            with dial(server.start()) as db:
                db.execute(psycopg.sql.SQL("CREATE ROLE owner LOGIN PASSWORD {}").format(password))
                db.execute("CREATE DATABASE lab OWNER owner")
            (server.data / "pg_hba.conf").write_text("local all relstore trust\nlocal all all scram-sha-256\n")
            server.stop()
            try:
                yield make_conninfo(server.start(), user="owner", password=password, dbname="lab"), server.url
            finally:
                server.stop()

    return make
