"""The rows that are exported, read a batch at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from relstore.errors import RelstoreError
from relstore.store.corpus import Corpus
from relstore.store.queries import Row, query

KINDS = ("relations", "facts")
BATCH = 20_000


@dataclass
class Rows:
    corpus: str
    kind: str
    types: dict[str, str]  # by column, the name of its type in PostgreSQL
    batches: Iterator[list[tuple[Any, ...]]]
    count: int = 0  # of those read so far

    def in_batches(self) -> Iterator[list[tuple[Any, ...]]]:
        for batch in self.batches:
            self.count += len(batch)
            yield batch

    def values(self) -> Iterator[tuple[Any, ...]]:
        return (row for batch in self.in_batches() for row in batch)

    def __iter__(self) -> Iterator[Row]:
        return (dict(zip(self.types, row, strict=True)) for row in self.values())


@contextmanager
def rows_of(corpus: Corpus, kind: str, min_confidence: float = 0) -> Iterator[Rows]:
    if kind not in KINDS:
        raise RelstoreError(f"There is nothing called {kind!r} to export. Choose from: {', '.join(KINDS)}.")
    with corpus.db.transaction(), corpus.db.cursor("export") as cursor:
        corpus.db.execute("SET LOCAL cursor_tuple_fraction = 1")
        cursor.execute(query(f"export.{kind}"), {"corpus": corpus.name, "min_confidence": min_confidence})
        types = {column.name: column.type_display for column in cursor.description or ()}
        yield Rows(corpus.name, kind, types, iter(lambda: cursor.fetchmany(BATCH), []))
