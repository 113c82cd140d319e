import os
import subprocess
import sys
import zipfile

import pytest

from relstore import RelstoreError, Store
from relstore.store.tables import declared


def contents(store):
    return {name: store.sql(f"SELECT t::text FROM {name} t ORDER BY 1") for name in declared().tables}


@pytest.fixture
def saved(examples, command, tmp_path):
    command("db", "backup", tmp_path / "store.zip")
    return tmp_path / "store.zip"


@pytest.fixture
def other(database, empty_template):
    with database(empty_template) as url, Store(url) as opened:
        yield opened


def test_everything_is_carried_and_work_goes_on(examples, other, command, jsonl, tmp_path):
    examples.run(jsonl([{"id": "a\\N\t", "text": "Tabs\tand \\. improve\n\\.\nparsing 🙂."}]))
    examples.rename_type(examples.types()[0]["type_id"], "helps\\with")
    command("train", "mine", "--from-types", "--folds", 0)
    command("predict", "mine")
    command("db", "backup", tmp_path / "store.zip")
    assert (tmp_path / "store.zip").stat().st_mode & 0o077 == 0
    assert "151 papers" in command("db", "restore", tmp_path / "store.zip", "--db", other.url).stdout
    assert contents(other) == contents(examples)
    assert all(contents(other)[table] for table in ("decision", "model", "prediction", "relation"))
    assert other.discover() == examples.discover()
    assert "helps\\with" in [row["name"] for row in other.types()]


def test_a_backup_goes_through_a_pipe(examples, other, program):
    read, write = os.pipe()
    with subprocess.Popen([sys.executable, "-m", "relstore", "db", "backup", "-"], stdout=write):
        os.close(write)
        program("db", "restore", "-", "--db", other.url, stdin=read)
        os.close(read)
    assert contents(other) == contents(examples)


def test_nothing_is_overwritten_unasked(examples, saved, command):
    with pytest.raises(RelstoreError, match="exists"):
        command("db", "backup", saved)
    before = contents(examples)
    examples.rename_corpus("default", "renamed")
    with pytest.raises(RelstoreError, match="not empty"):
        command("db", "restore", saved)
    assert examples.corpora()[0]["corpus"] == "renamed"
    command("db", "restore", saved, "--replace")
    assert contents(examples) == before


def test_a_folder_that_is_not_there(examples, command, tmp_path):
    with pytest.raises(RelstoreError, match="no such folder"):
        command("db", "backup", tmp_path / "nowhere" / "store.zip")


def rewritten(path, member, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, change(data) if name == member else data)


def flip_a_byte(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 0xFF
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-500]), "not a whole backup"),
        (flip_a_byte, "not a whole backup"),
        (lambda path: rewritten(path, "entity.tsv", lambda data: b""), "not a whole backup"),
        (lambda path: rewritten(path, "relstore.json", lambda data: b"[]"), "not a whole backup"),
        (lambda path: rewritten(path, "relstore.json", lambda data: data.replace(b'"0001"', b'"0999"')), "0999"),
    ],
)
def test_a_damaged_backup_changes_nothing(examples, saved, command, damage, message):
    damage(saved)
    run = examples.discover(4)
    before = contents(examples)
    with pytest.raises(RelstoreError, match=message):
        command("db", "restore", saved, "--replace")
    assert contents(examples) == before
    assert examples.discover(4) == run + 1


def test_pruning_keeps_the_published_run_and_the_latest(examples, command):
    runs = [examples.discover(k) for k in (4, 5, 6)]
    relations = examples.sql("SELECT * FROM relations ORDER BY paper, head_mention, tail_mention")
    command("db", "prune", "--keep", 1, input="n\n", status=1)
    assert len(examples.sql("SELECT FROM runs")) == 4
    command("db", "prune", "--keep", 1, "--yes")
    assert [row["run_id"] for row in examples.sql("SELECT DISTINCT run_id FROM memberships ORDER BY 1")] == runs[1:]
    assert examples.sql("SELECT * FROM relations ORDER BY paper, head_mention, tail_mention") == relations
