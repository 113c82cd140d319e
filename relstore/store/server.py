"""The private server: one PostgreSQL in the user's data folder, reached through a socket that only they can open."""

import fcntl
import hashlib
import os
import pwd
import secrets
import shutil
import stat
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from platformdirs import user_data_path
from psycopg import pq

from relstore.errors import RelstoreError
from relstore.store import programs

START_SECONDS = 300  # recovery after a crash replays up to max_wal_size
SETTINGS = """
listen_addresses = ''
port = 5432
search_path = 'relstore, public'
shared_buffers = 512MB
work_mem = 64MB
maintenance_work_mem = 256MB
random_page_cost = 1.1
jit = off
wal_level = minimal
max_wal_senders = 0
max_wal_size = 2GB
"""


class PrivateServer:
    def __init__(self, home: Path | None = None) -> None:
        home = home or Path(os.environ.get("RELSTORE_HOME") or user_data_path("relstore"))
        self.folder = home.expanduser().resolve() / "server"
        self.data = self.folder / "data"
        self.log = self.folder / "server.log"
        self._account = _unprivileged_account() if os.geteuid() == 0 else None

    @property
    def url(self) -> str:
        return f"postgresql://relstore@/postgres?host={quote(str(self._sockets))}&port=5432"

    def start(self) -> str:
        """Make and start the server as far as is needed, and return its URL."""
        if self._state() != pq.Ping.OK:
            with self._locked():
                if not self.data.exists():
                    self._create()
                self._launch()
        return self.url

    def stop(self) -> bool:
        """Stop the server, and say whether it was running."""
        if not self.data.exists():
            return False
        with self._locked():
            if running := self._state() != pq.Ping.NO_RESPONSE:
                self._run(self._programs() / "pg_ctl", self.data, "stop", "--mode=fast", f"--timeout={START_SECONDS}")
            with suppress(OSError):
                self._sockets.rmdir()
            return running

    @property
    def _sockets(self) -> Path:
        """The socket's folder. It is not in the home, whose path may be too long for a socket."""
        token = (self.folder / "token").read_bytes()
        return Path("/tmp", "relstore-" + hashlib.sha256(token + bytes(self.folder)).hexdigest()[:16])

    def _state(self) -> int:
        if not self.data.exists() or not os.path.lexists(self._sockets):
            return pq.Ping.NO_RESPONSE
        self._check_sockets()
        return pq.PGconn.ping(self.url.encode())

    def _check_sockets(self) -> None:
        found = self._sockets.lstat()
        owners = {os.geteuid(), self._account.pw_uid} if self._account else {os.geteuid()}
        if not stat.S_ISDIR(found.st_mode) or found.st_uid not in owners or found.st_mode & 0o077:
            raise RelstoreError(f"{self._sockets} should be a folder that only you can open. Remove it and try again.")

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = (self.folder / "lock").open("w")
        except OSError as error:
            raise RelstoreError(
                f"The store cannot be kept in {self.folder}: {error.strerror}. Set RELSTORE_HOME to another folder."
            ) from error
        with lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def _create(self) -> None:
        """Make the data folder under another name first, so that an interrupted attempt leaves no half of one."""
        initdb = programs.newest() / "initdb"
        for abandoned in self.folder.glob("draft-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        draft = self.folder / f"draft-{os.getpid()}"
        self._make_private_folder(draft)
        letters = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
        self._run(initdb, draft, "-U", "relstore", "--auth=trust", "-E", "UTF8", "--locale=C", f"--lc-ctype={letters}")
        with (draft / "postgresql.conf").open("a") as configuration:
            configuration.write(SETTINGS)
        (self.folder / "token").write_text(secrets.token_hex())
        draft.rename(self.data)

    def _launch(self) -> None:
        process = None
        deadline = time.monotonic() + START_SECONDS
        while (state := self._state()) != pq.Ping.OK:
            if state == pq.Ping.NO_RESPONSE and process is None:
                self._make_private_folder(self._sockets)
                with self.log.open("w") as log:
                    process = self._spawn(self._programs() / "postgres", self.data, log.fileno(), "-k", self._sockets)
            if (process and process.poll() is not None) or time.monotonic() > deadline:
                last_lines = "\n".join(self.log.read_text(errors="replace").splitlines()[-5:])
                raise RelstoreError(f"The private server did not start. {self.log} ends:\n{last_lines}")
            time.sleep(0.02)
        if process:
            process.returncode = 0  # it outlives this command on purpose

    def _programs(self) -> Path:
        version = int((self.data / "PG_VERSION").read_text())
        if folder := programs.installed().get(version):
            return folder
        raise RelstoreError(
            f"The store in {self.folder} was made by PostgreSQL {version}, whose programs were not found. Install that "
            f"version (micromamba create -p DIR -c conda-forge postgresql={version}) and set RELSTORE_PG_BIN=DIR/bin. "
            "`relstore db backup`, then `relstore db restore` in a new RELSTORE_HOME, moves it to another version."
        )

    def _make_private_folder(self, folder: Path) -> None:
        with suppress(FileExistsError):
            folder.mkdir(mode=0o700)
        if self._account:
            os.chown(folder, self._account.pw_uid, self._account.pw_gid, follow_symlinks=False)

    def _run(self, program: Path, data: Path, *arguments: str) -> None:
        process = self._spawn(program, data, subprocess.PIPE, *arguments)
        printed = process.communicate()[0].decode(errors="replace")
        if process.returncode:
            raise RelstoreError(f"{program} failed on {data}:\n{printed[-600:]}")

    def _spawn(self, program: Path, data: Path, output: int, *arguments: str | Path) -> subprocess.Popen[bytes]:
        """Start one of PostgreSQL's programs on a data folder.

        They refuse root, and another account may be unable to pass the folders above the home. So under root they
        get the data folder already open, and reach it through /proc.
        """
        account = self._account
        handle = os.open(data, os.O_RDONLY)
        path = f"/proc/self/fd/{handle}" if account and sys.platform == "linux" else data
        try:
            return subprocess.Popen(
                [program, "-D", path, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                cwd="/",
                env={"PATH": os.defpath, "LC_ALL": "C"},
                pass_fds=[handle],
                start_new_session=True,
                user=account.pw_uid if account else None,
                group=account.pw_gid if account else None,
                extra_groups=[] if account else None,
            )
        except PermissionError as error:
            raise RelstoreError(
                f"{program} cannot be run by the account {account.pw_name if account else 'in use'}. "
                f"PostgreSQL's programs must be in a folder that it can open. {programs.INSTALL}"
            ) from error
        finally:
            os.close(handle)


def _unprivileged_account() -> pwd.struct_passwd:
    try:
        return pwd.getpwnam("postgres")
    except KeyError:
        return pwd.getpwnam("nobody")
