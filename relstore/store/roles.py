"""Roles that can read the store and change nothing, for SQL users and downstream tools."""

from collections.abc import Callable

from psycopg import sql
from psycopg.errors import InsufficientPrivilege, ReservedName

from relstore.errors import RelstoreError
from relstore.store.connection import Connection
from relstore.store.queries import query, scalar

MAX_NAME_BYTES = 63  # PostgreSQL silently cuts a longer name

_CREATE = """CREATE ROLE {role} LOGIN PASSWORD {password};
ALTER ROLE {role} IN DATABASE {database} SET search_path = relstore;"""
_GRANT = """
GRANT USAGE ON SCHEMA relstore TO {role};
GRANT SELECT ON ALL TABLES IN SCHEMA relstore TO {role};
ALTER DEFAULT PRIVILEGES IN SCHEMA relstore GRANT SELECT ON TABLES TO {role}
"""
_REVOKE = """
ALTER DEFAULT PRIVILEGES IN SCHEMA relstore REVOKE SELECT ON TABLES FROM {role};
REVOKE SELECT ON ALL TABLES IN SCHEMA relstore FROM {role};
REVOKE USAGE ON SCHEMA relstore FROM {role}
"""


def add_reader(db: Connection, name: str, password: Callable[[], str | None]) -> bool:
    """Let a role read every view and table, present and future. Returns whether the role had to be made.

    `password` is called only then.
    """
    new = not _exists_as_reader(db, name)
    secret = password() if new else None
    with db.transaction():
        if new:
            _create(db, name, secret)
        _run(db, _GRANT, name)
    return new


def remove_reader(db: Connection, name: str) -> None:
    """Take a role's access away. The role itself stays, since other databases may use it."""
    if not _exists_as_reader(db, name):
        raise RelstoreError(f"The server has no role {name!r}.")
    with db.transaction():
        _run(db, _REVOKE, name)


def _exists_as_reader(db: Connection, name: str) -> bool:
    if not name.isprintable() or not 0 < len(name.encode()) <= MAX_NAME_BYTES:
        raise RelstoreError(f"A role's name has 1 to {MAX_NAME_BYTES} bytes of printable characters.")
    if can_write := scalar(db, query("store.role_can_write"), [name]):
        raise RelstoreError(f"The role {name!r} can change the store, so it cannot be a reader. Choose another name.")
    return can_write is not None


def _create(db: Connection, name: str, password: str | None) -> None:
    # Only a verifier is sent, so the password reaches neither the server's log nor its list of queries.
    verifier = password and db.pgconn.encrypt_password(password.encode(), name.encode(), b"scram-sha-256").decode()
    names = {"role": sql.Identifier(name), "database": sql.Identifier(db.info.dbname)}
    try:
        db.execute(sql.SQL(_CREATE).format(password=verifier or None, **names))
    except ReservedName:
        raise RelstoreError(f"PostgreSQL reserves the name {name!r}. Choose another.") from None
    except InsufficientPrivilege:
        needed = sql.SQL(_CREATE).format(password="...", **names).as_string()
        raise RelstoreError(
            f"The role {db.info.user!r} may not make roles. Have the server's administrator run this, "
            f"and then repeat the command:\n{needed}"
        ) from None


def _run(db: Connection, statements: str, name: str) -> None:
    # For anyone but the owner, PostgreSQL would only warn that it has done nothing.
    if not scalar(db, "SELECT pg_has_role(nspowner, 'USAGE') FROM pg_namespace WHERE nspname = 'relstore'"):
        raise RelstoreError("Only the role that owns the store can decide who reads it.")
    db.execute(sql.SQL(statements).format(role=sql.Identifier(name)))
