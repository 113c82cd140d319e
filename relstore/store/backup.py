"""Copy a whole store to one file and back.

The file is a zip of a manifest and each table in COPY's text format. Unlike pg_dump, this needs no programs of the
server's version, goes from a newer server to an older one, and runs no SQL from the file.
"""

import io
import json
import os
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import psycopg
from psycopg import sql

from relstore.errors import RelstoreError
from relstore.export.files import replacing
from relstore.progress import task
from relstore.store import schema
from relstore.store.connection import Connection
from relstore.store.queries import query, scalar
from relstore.store.tables import declared

MANIFEST = "relstore.json"
CHUNK = 1 << 20
_DAMAGE = BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, psycopg.DataError, psycopg.IntegrityError
_EXACT_TEXT = "SET LOCAL DateStyle = 'ISO'; SET LOCAL extra_float_digits = 3; SET LOCAL statement_timeout = 0"


def backup_to(db: Connection, path: Path, *, replace: bool = False) -> None:
    """Write a backup that only its owner can read. The file appears once it is complete."""
    if path.exists() and not (replace and path.is_file()):
        raise RelstoreError(f"{path} exists. Name a new file, or pass --replace to overwrite an earlier backup.")
    try:
        with replacing(path) as draft:
            draft.touch(mode=0o600)
            with draft.open("wb") as stream:
                backup(db, stream)
                stream.flush()
                os.fsync(stream.fileno())
    except OSError as error:
        raise RelstoreError(f"The backup cannot be written to {path}: {error.strerror}.") from None


def backup(db: Connection, stream: IO[bytes]) -> None:
    """Write the store as it is at one moment. Other work goes on meanwhile."""
    tables = _tables()
    with db.transaction(), task("Backing up", len(tables)) as advance:
        db.execute(f"SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; {_EXACT_TEXT}")
        db.execute(sql.SQL("LOCK {} IN ACCESS SHARE MODE").format(_listed(tables)))
        with ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for table, columns in tables.items():
                with (
                    io.BufferedWriter(archive.open(f"{table}.tsv", "w", force_zip64=True), CHUNK) as member,  # type: ignore[type-var]
                    db.cursor().copy(_copy(table, columns, "TO STDOUT")) as rows,
                ):
                    member.writelines(rows)
                advance(1)
            # Last, so that a backup that was cut short has none.
            counters = {name: value for name, value in db.execute(query("store.counters")) if value}
            manifest = {"schema": schema.revisions()[-1], "tables": tables, "counters": counters}
            archive.writestr(MANIFEST, json.dumps(manifest, indent=1))


def restore(db: Connection, stream: IO[bytes], *, replace: bool = False) -> None:
    """Fill the store from a backup, in one transaction. It must be empty unless `replace` is set."""
    try:
        with ZipFile(stream) as archive:
            counters = _checked(json.loads(archive.read(MANIFEST)))
            with db.transaction():
                _empty(db, replace)
                _fill(db, archive, counters)
    except _DAMAGE as error:
        cause = str(error).partition("\n")[0]
        raise RelstoreError(
            f"This is not a whole backup from `relstore db backup` ({cause}). The store is unchanged."
        ) from None
    db.execute(sql.SQL("VACUUM (ANALYZE, SKIP_LOCKED) {}").format(_listed(_tables())))


def _checked(manifest: dict[str, Any]) -> dict[str, int]:
    ours = schema.revisions()[-1]
    if manifest["schema"] != ours or manifest["tables"] != _tables():
        raise RelstoreError(
            f"The backup's schema ({manifest['schema']}) differs from this relstore's ({ours}). Restore it with the "
            "relstore that made it. A later one then upgrades the store."
        )
    return dict(manifest["counters"])


def _empty(db: Connection, replace: bool) -> None:
    everything = _listed(_tables())
    db.execute(sql.SQL("LOCK {}").format(everything))
    if not replace and scalar(db, query("store.holds_anything")):
        raise RelstoreError(
            "The store is not empty. Restore into another (--db URL, or a new RELSTORE_HOME), "
            "or pass --replace to delete all that this one holds."
        )
    if scalar(db, "SELECT count(*) FROM job WHERE state = 'running'"):
        raise RelstoreError("Jobs are running in this store. Wait for them, or stop them with `relstore jobs cancel`.")
    try:
        db.execute(sql.SQL("TRUNCATE {} RESTART IDENTITY").format(everything))
    except psycopg.errors.FeatureNotSupported as error:
        raise RelstoreError(f"A table of your own depends on the store: {error.diag.message_detail}") from None


def _fill(db: Connection, archive: ZipFile, counters: dict[str, int]) -> None:
    tables = _tables()
    db.execute(_EXACT_TEXT)
    with task("Restoring", len(tables)) as advance:
        for table, columns in tables.items():
            with archive.open(f"{table}.tsv") as member, db.cursor().copy(_copy(table, columns, "FROM STDIN")) as rows:
                while chunk := member.read(CHUNK):
                    rows.write(chunk)
            db.execute(sql.SQL("ANALYZE {}").format(sql.Identifier(table)))
            advance(1)
    for name, _ in db.execute(query("store.counters")).fetchall():
        if name in counters:
            db.execute("SELECT setval(%s, %s)", [name, counters[name]])
    db.execute("UPDATE job_step SET delivery = NULL")  # the next worker takes up any unfinished job


def _tables() -> dict[str, list[str]]:
    """Each table's columns. A table comes after those that it refers to."""
    return {table.name: [c.name for c in table.columns if not c.computed] for table in declared().sorted_tables}


def _listed(names: Iterable[str]) -> sql.Composed:
    return sql.SQL(", ").join(map(sql.Identifier, names))


def _copy(table: str, columns: list[str], direction: str) -> sql.Composed:
    return sql.SQL("COPY {} ({}) {}").format(sql.Identifier(table), _listed(columns), sql.SQL(direction))
