"""Open the store: the server that the user names, or else the private one."""

import os
from typing import Any
from urllib.parse import quote, urlencode

import psycopg
from psycopg.conninfo import conninfo_to_dict

from relstore.errors import RelstoreError
from relstore.store import schema
from relstore.store.programs import OLDEST_VERSION
from relstore.store.server import PrivateServer

Connection = psycopg.Connection[tuple[Any, ...]]

# Keepalives free the locks of a client that has vanished.
# Compiling a query costs more than it saves on ours. lz4 is much faster than the default, where the server has it.
_SESSION = """
SET search_path = relstore;
SET tcp_keepalives_idle = 60;
SET tcp_keepalives_interval = 10;
SET jit = off;
SET work_mem = '64MB';
SET default_statistics_target = 20;
SELECT set_config(name, 'lz4', false) FROM pg_settings
WHERE name = 'default_toast_compression' AND 'lz4' = ANY(enumvals)
"""


def locate(url: str | None = None) -> str:
    """The URL of the server to use. It may hold a password: never show it."""
    return url or os.environ.get("RELSTORE_DB") or PrivateServer().start()


def public_url(url: str) -> str:
    """The URL without its secrets."""
    parts = {name: value for name, value in conninfo_to_dict(url).items() if "password" not in name}
    user, database = (quote(str(parts.pop(name, "")), safe="") for name in ("user", "dbname"))
    return f"postgresql://{user and user + '@'}/{database}?{urlencode(parts, safe='/', quote_via=quote)}".rstrip("?")


def dial(url: str) -> Connection:
    """A connection in autocommit mode, whatever the state of the schema."""
    try:
        given = conninfo_to_dict(url)
    except psycopg.ProgrammingError:
        # libpq's own message quotes the URL, with any password in it.
        raise RelstoreError(
            "The database URL cannot be read. Write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
            "with special characters percent-encoded."
        ) from None
    if any("@" in str(given.get(part, ""))[1:] for part in ("host", "port", "dbname")):
        raise RelstoreError("The database URL has a stray @. In a password, write @ as %40 and / as %2F.")
    options: dict[str, Any] = {
        "connect_timeout": 15,
        "application_name": "relstore",
        **given,
        "client_encoding": "UTF8",
    }
    try:
        # A prepared statement would keep a plan made while the tables were still empty.
        db = psycopg.connect(autocommit=True, prepare_threshold=None, **options)
    except psycopg.OperationalError as error:
        raise RelstoreError(f"The database cannot be reached: {' '.join(str(error).split())}") from None
    if db.info.server_version < OLDEST_VERSION * 10_000 or db.info.parameter_status("server_encoding") != "UTF8":
        db.close()
        raise RelstoreError(
            f"relstore needs PostgreSQL {OLDEST_VERSION} or later, and a database with ENCODING 'UTF8'."
        )
    db.execute(_SESSION)
    return db


def connect(url: str) -> Connection:
    """A connection to a store whose schema is this release's, made or upgraded if need be."""
    db = dial(url)
    try:
        if not schema.is_current(db):
            from relstore.store.migrate import upgrade

            upgrade(dial(url))
    except BaseException:
        db.close()
        raise
    return db
