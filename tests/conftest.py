"""One real PostgreSQL for the whole run, and a database of its own for each test."""

import itertools
import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from relstore import Store
from relstore.cli import cli
from relstore.store.connection import dial
from relstore.store.server import PrivateServer

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples" / "abstracts.jsonl"
_numbers = itertools.count()


@pytest.fixture(autouse=True)
def _never_the_users_store(monkeypatch, tmp_path):
    monkeypatch.delenv("RELSTORE_DB", raising=False)
    monkeypatch.setenv("RELSTORE_HOME", str(tmp_path / "home"))
    yield
    PrivateServer(tmp_path / "home").stop()


@pytest.fixture(scope="session")
def server_url(tmp_path_factory):
    server = PrivateServer(tmp_path_factory.mktemp("server"))
    with dial(server.start()) as db:
        db.execute("ALTER SYSTEM SET fsync = off")
        db.execute("SELECT pg_reload_conf()")
    yield server.url
    server.stop()


@pytest.fixture(scope="session")
def database(server_url):
    """A context manager that gives the URL of a new database: bare, or a copy of the one at another URL."""

    @contextmanager
    def make(copy_of=None):
        name, template = f"test_{next(_numbers)}", copy_of.rpartition("dbname=")[2] if copy_of else "template0"
        with dial(server_url) as db:
            db.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
            yield f"{server_url}&dbname={name}"
            db.execute(f"DROP DATABASE {name} WITH (FORCE)")

    return make


@pytest.fixture(scope="session")
def empty_template(database):
    with database() as url:
        Store(url).close()
        yield url


@pytest.fixture(scope="session")
def examples_template(database, empty_template):
    with database(empty_template) as url:
        with Store(url) as store:
            store.run(EXAMPLES)
        yield url


@contextmanager
def _in_use(database, template, monkeypatch):
    with database(template) as url, Store(url) as opened:
        monkeypatch.setenv("RELSTORE_DB", url)
        yield opened


@pytest.fixture
def store(database, empty_template, monkeypatch):
    """An empty store, which commands use too."""
    with _in_use(database, empty_template, monkeypatch) as opened:
        yield opened


@pytest.fixture
def examples(database, examples_template, monkeypatch):
    """A store after `run examples/`, which commands use too. A test may change it."""
    with _in_use(database, examples_template, monkeypatch) as opened:
        yield opened


@pytest.fixture
def command():
    """Run a command in this process and return click's result. A user's mistake is raised as RelstoreError."""

    def invoke(*arguments, status=0, input=None):
        result = CliRunner().invoke(cli, list(map(str, arguments)), input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture
def program():
    """Run a command as a real process."""

    def run(*arguments, status=0, **options):
        call = [sys.executable, "-m", "relstore", *map(str, arguments)]
        done = subprocess.run(call, capture_output=True, text=True, check=False, timeout=600, **options)
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def jsonl(tmp_path):
    """Write papers, given as dictionaries, to a file, and return its path."""

    def write(papers, name="papers.jsonl"):
        path = tmp_path / name
        path.write_text("".join(json.dumps(paper) + "\n" for paper in papers), encoding="utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def example_papers():
    return [json.loads(line) for line in EXAMPLES.read_text(encoding="utf-8").splitlines()]


@pytest.fixture(scope="session")
def data():
    """The folder of public data."""
    folder = Path(os.environ.get("RELSTORE_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip(f"no public data in {folder}: set RELSTORE_DATA")
    return folder
