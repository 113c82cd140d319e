"""Which version of the schema a store has. This runs on every connection, so it does not import Alembic."""

from typing import Any

import psycopg

from relstore.errors import RelstoreError
from relstore.resources import MIGRATIONS

NAME = "relstore"


def revisions() -> list[str]:
    """This release's migrations, oldest first. Each file's name starts with its revision."""
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def is_current(db: psycopg.Connection[Any]) -> bool:
    try:
        found = db.execute("SELECT max(version_num) FROM relstore.alembic_version").fetchall()[0][0]
    except psycopg.errors.UndefinedTable:
        return False
    known = revisions()
    if found and found not in known:
        raise RelstoreError(
            f"This store has schema {found}, which is newer than this relstore (schema {known[-1]}). Upgrade relstore."
        )
    return found == known[-1]
