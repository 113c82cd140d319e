"""Run a user's own SQL."""

from typing import Any

import psycopg

from relstore.errors import RelstoreError
from relstore.store.connection import Connection
from relstore.store.queries import Row


def ask(db: Connection, text: str, parameters: Any = None, *, write: bool = False) -> tuple[list[str], list[Row]]:
    """The columns and rows of one statement. Columns that share a name are numbered, so that none is lost."""
    try:
        with db.transaction(force_rollback=not write):
            if not write:
                # After a first query, the transaction can no longer be switched back.
                db.execute("SET TRANSACTION READ ONLY; SELECT")
            # A pipeline uses the extended protocol, which takes one statement: no COMMIT can end the transaction early.
            with db.pipeline():
                cursor = db.execute(text, parameters)
            rows = [] if cursor.description is None else cursor.fetchall()
    except psycopg.errors.ReadOnlySqlTransaction as error:
        raise RelstoreError(f"This would change the store ({error}). If you mean it to, pass --write.") from None
    except psycopg.Error as error:
        if text.lstrip().lower().startswith("copy") and not error.sqlstate:
            raise RelstoreError("COPY is for psql. To get a query's rows as a file, pass --format csv.") from None
        raise RelstoreError(f"The query failed: {error}") from None
    columns: list[str] = []
    for column in cursor.description or []:
        names = (column.name, *(f"{column.name}_{n}" for n in range(2, len(columns) + 2)))
        columns.append(next(name for name in names if name not in columns))
    return columns, [dict(zip(columns, row, strict=True)) for row in rows]
