import os
import pwd
import shutil
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from relstore import RelstoreError, Store
from relstore.store import programs
from relstore.store.connection import dial, public_url
from relstore.store.server import PrivateServer


def test_two_first_commands_share_a_long_home_with_spaces_in_a_closed_folder(tmp_path, program):
    closed = tmp_path / "my papers, it's 100% mine"
    closed.mkdir(mode=0o700)
    environment = os.environ | {"RELSTORE_HOME": str(closed / ("deep " * 30))}
    call = [sys.executable, "-m", "relstore", "sql", "SELECT count(*) AS n FROM papers", "--format", "json"]
    try:
        both = [subprocess.Popen(call, env=environment, stdout=subprocess.PIPE, text=True) for _ in range(2)]
        assert [process.communicate()[0] for process in both] == ['[{"n": 0}]\n'] * 2
        with dial(program("db", "url", env=environment).stdout.strip()) as db:
            assert db.execute("SHOW listen_addresses").fetchone() == ("",)
            assert stat.S_IMODE(Path(db.info.host).stat().st_mode) == 0o700
        assert stat.S_IMODE(closed.stat().st_mode) == 0o700
    finally:
        assert "has stopped" in program("db", "stop", env=environment).stdout


def test_data_outlives_a_stop_and_a_crash(tmp_path):
    server = PrivateServer(tmp_path / "home")
    assert not server.stop()
    with Store() as store:
        store.corpus("kept", create=True)
    assert server.stop()
    assert not server.stop()
    server.start()
    server._run(server._programs() / "pg_ctl", server.data, "stop", "--mode=immediate")
    with Store() as store:
        assert [row["corpus"] for row in store.corpora()] == ["kept"]


@pytest.mark.skipif(os.geteuid() != 0, reason="every other test already runs as a plain user")
def test_a_plain_user_gets_a_server_of_their_own():
    nobody, home = pwd.getpwnam("nobody"), tempfile.mkdtemp()
    os.chown(home, nobody.pw_uid, nobody.pw_gid)
    script = f"""
import os, pathlib
from relstore.store.connection import dial
from relstore.store.server import PrivateServer
os.setgid({nobody.pw_gid}); os.setuid({nobody.pw_uid})
server = PrivateServer(pathlib.Path({home!r}))
with dial(server.start()) as db:
    print(db.execute("SELECT 6 * 7").fetchone()[0], server.data.stat().st_uid)
server.stop()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    shutil.rmtree(home)
    assert done.stdout.split() == ["42", str(nobody.pw_uid)], done.stderr


def test_missing_programs_give_the_install_command(monkeypatch, tmp_path):
    monkeypatch.setenv("RELSTORE_PG_BIN", str(tmp_path))
    with pytest.raises(RelstoreError, match="apt-get install postgresql"):
        programs.newest()


def test_a_data_folder_of_another_version_gets_the_way_forward(tmp_path):
    server = PrivateServer(tmp_path / "old")
    server.data.mkdir(parents=True)
    (server.data / "PG_VERSION").write_text("99\n")
    (server.folder / "token").write_text("t")
    with pytest.raises(RelstoreError, match=r"made by PostgreSQL 99.*postgresql=99.*db backup"):
        server.start()


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://me:hunter2@/db?host={}",
        "postgresql://me:hunter2%zz@/db?host={}",
        "postgresql://me:a@hunter2@/db?host={}",
        "postgres:/me:hunter2@/db?host={}",
    ],
)
def test_no_message_shows_the_password(url, tmp_path):
    with pytest.raises(RelstoreError) as raised:
        Store(url.format(tmp_path))
    assert "hunter2" not in str(raised.value)


def test_the_public_url_has_no_password():
    assert public_url("postgresql://me:hunter2@db.example:5/x") == "postgresql://me@/x?host=db.example&port=5"
