"""A corpus in an open store: the handle that every stage takes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from psycopg.errors import UniqueViolation

from relstore.errors import RelstoreError
from relstore.progress import log
from relstore.store.connection import Connection
from relstore.store.queries import scalar

if TYPE_CHECKING:
    from relstore.stages import PaperStage

MAX_NAME = 200
_LOCK_SPACE = 0x72656C73  # the first half of each advisory lock's key; the corpus's id is the second

Spread = Callable[["Corpus", "PaperStage", list[list[int]]], None]


@dataclass(frozen=True)
class Corpus:
    db: Connection
    url: str = field(repr=False)
    id: int
    name: str
    spread: Spread | None = None  # who works through batches of papers, if not this machine's processors

    @contextmanager
    def writing(self, *, shared: bool = False) -> Iterator[None]:
        """A transaction that is the corpus's only writer, or, if shared, one of several that each do their own papers.

        Readers never wait for it.
        """
        lock = "advisory_xact_lock_shared(%s, %s)" if shared else "advisory_xact_lock(%s, %s)"
        with self.db.transaction():
            if not scalar(self.db, f"SELECT pg_try_{lock}", [_LOCK_SPACE, self.id]):
                log.info("Waiting for other work on the corpus %r.", self.name)
                self.db.execute(f"SELECT pg_{lock}", [_LOCK_SPACE, self.id])
            yield

    def sibling(self, name: str) -> Corpus:
        """The corpus of this name in the same store, whose batches go to the same workers."""
        return self if name == self.name else replace(open_corpus(self.db, self.url, name), spread=self.spread)

    def count_papers(self) -> int:
        return int(scalar(self.db, "SELECT count(*) FROM paper WHERE corpus_id = %s", [self.id]))


def open_corpus(db: Connection, url: str, name: str, *, create: bool = False) -> Corpus:
    find = "SELECT id FROM corpus WHERE name = %s"
    if create and scalar(db, find, [_checked(name)]) is None:
        db.execute("INSERT INTO corpus (name) VALUES (%s) ON CONFLICT DO NOTHING", [name])
    if (found := scalar(db, find, [name])) is None:
        others = scalar(db, "SELECT string_agg(name, ', ' ORDER BY name) FROM corpus")
        advice = f"The store has: {others}. Choose one with --corpus." if others else "Start with `relstore run PATH`."
        raise RelstoreError(f"There is no corpus called {name!r}. {advice}")
    return Corpus(db, url, found, name)


def rename_corpus(corpus: Corpus, name: str) -> None:
    try:
        with corpus.writing():
            corpus.db.execute("UPDATE corpus SET name = %s WHERE id = %s", [_checked(name), corpus.id])
    except UniqueViolation:
        raise RelstoreError(f"There is already a corpus called {name!r}.") from None


def drop_corpus(corpus: Corpus) -> None:
    with corpus.writing():
        corpus.db.execute("DELETE FROM paper WHERE corpus_id = %s", [corpus.id])
        corpus.db.execute("DELETE FROM corpus WHERE id = %s", [corpus.id])


def _checked(name: str) -> str:
    if not name.strip() or len(name) > MAX_NAME or not name.isprintable():
        raise RelstoreError(f"A corpus's name has 1 to {MAX_NAME} printable characters.")
    return name
