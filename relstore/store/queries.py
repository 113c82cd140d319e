"""Named queries from sql/queries, and their results as dictionaries."""

import re
from functools import cache
from typing import Any

from psycopg.rows import dict_row

from relstore.resources import SQL
from relstore.store.connection import Connection

Row = dict[str, Any]


def query(name: str) -> str:
    """The query "file.name": the text below `-- name: name` in sql/queries/file.sql."""
    file, _, entry = name.partition(".")
    return _queries(file)[entry]


@cache
def _queries(file: str) -> dict[str, str]:
    parts = re.split(r"^-- name: (\w+)$", (SQL / "queries" / f"{file}.sql").read_text(encoding="utf-8"), flags=re.M)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def select(db: Connection, text: str, parameters: Any = None) -> list[Row]:
    return db.cursor(row_factory=dict_row).execute(text, parameters).fetchall()


def scalar(db: Connection, text: str, parameters: Any = None) -> Any:
    """The first value of the first row, or None."""
    row = db.execute(text, parameters).fetchone()
    return row[0] if row else None
