"""Find the machine's own PostgreSQL programs."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from relstore.errors import RelstoreError

OLDEST_VERSION = 14
INSTALL = """Install them with one of:
  sudo apt-get install postgresql
  brew install postgresql@18
  micromamba install -c conda-forge postgresql
or set RELSTORE_PG_BIN to the folder that holds them, or name a running server with --db URL."""
_USUAL_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
)


def installed() -> dict[int, Path]:
    """The folder of programs for each major version that relstore can use."""
    if chosen := os.environ.get("RELSTORE_PG_BIN"):
        folders = [Path(chosen).resolve()]
    else:
        folders = [Path(found).resolve().parent] if (found := shutil.which("pg_ctl")) else []
        folders += [Path(sys.prefix, "bin"), Path(sys.prefix, "postgresql", "bin")]
        folders += [folder for pattern in _USUAL_FOLDERS for folder in Path("/").glob(pattern)]
    versions = {_version(folder): folder for folder in reversed(folders) if os.access(folder / "initdb", os.X_OK)}
    return {version: folder for version, folder in versions.items() if version >= OLDEST_VERSION}


def newest() -> Path:
    if not (versions := installed()):
        raise RelstoreError(f"PostgreSQL's programs (version {OLDEST_VERSION} or later) were not found. {INSTALL}")
    return versions[max(versions)]


def _version(folder: Path) -> int:
    printed = subprocess.run([folder / "initdb", "--version"], capture_output=True, text=True, check=False).stdout
    return int(found[1]) if (found := re.search(r"\(PostgreSQL\) (\d+)", printed)) else 0
