"""Bring a store's schema up to date: tables by Alembic, then the queue, then the views and functions in sql/views."""

import re
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import psycopg
from alembic import command
from alembic.config import Config
from psycopg import sql
from sqlalchemy import NullPool, create_engine

from relstore.resources import MIGRATIONS, SQL
from relstore.store import schema

_VIEW = re.compile(r"((?:^-- .*\n)+)CREATE OR REPLACE VIEW (\w+) AS\b((?s:.*?));$", re.MULTILINE)
_COLUMN = re.compile(r"(\w+),? +-- (.*)")


def upgrade(db: psycopg.Connection[Any]) -> None:
    """Migrate in one transaction, one process at a time, and close the connection."""
    with db:
        db.execute("SELECT pg_advisory_lock(hashtext('relstore schema'))")
        if schema.is_current(db):
            return
        db.autocommit = False
        with create_engine("postgresql+psycopg://", creator=lambda: db, poolclass=NullPool).begin() as connection:
            if not db.execute("SELECT 1 FROM pg_namespace WHERE nspname = %s", [schema.NAME]).fetchone():
                db.execute(f"CREATE SCHEMA {schema.NAME}")
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")
            install_queue(db)
            install_views(db)


def install_queue(db: psycopg.Connection[Any]) -> None:
    """Make procrastinate's tables and functions in our schema, which is first on the search path."""
    if db.execute(f"SELECT to_regclass('{schema.NAME}.procrastinate_jobs')").fetchone() == (None,):
        # Read as a file: importing procrastinate would slow every store's first command.
        folder = Path(str(distribution("procrastinate").locate_file("procrastinate")))
        db.execute((folder / "sql" / "schema.sql").read_text(encoding="utf-8"))


def install_views(db: psycopg.Connection[Any]) -> None:
    """Run the files of sql/views in order, and copy their comments into the catalogue."""
    scripts = [path.read_text(encoding="utf-8") for path in sorted((SQL / "views").glob("*.sql"))]
    for script in scripts:
        db.execute(script)
    db.execute(sql.SQL(";").join(_comments(db, "\n".join(scripts))))


def _comments(db: psycopg.Connection[Any], script: str) -> Iterator[sql.Composed]:
    """A view takes the comment above it. A column takes the one beside it, or else the first one given to its name."""
    glossary: dict[str, str] = {}
    for above, view, body in _VIEW.findall(script):
        yield sql.SQL("COMMENT ON VIEW {} IS {}").format(sql.Identifier(view), _unwrapped(above))
        own = dict(reversed(_COLUMN.findall(body)))
        glossary = own | glossary
        for (column,) in db.execute("SELECT attname FROM pg_attribute WHERE attrelid = %s::regclass", [view]):
            comment = own.get(column, glossary.get(column))
            yield sql.SQL("COMMENT ON COLUMN {} IS {}").format(sql.Identifier(view, column), comment)


def _unwrapped(comment: str) -> str:
    return " ".join(line.removeprefix("-- ") for line in comment.splitlines())
