"""The open connection that every part of the interface uses."""

from typing import Any, Self

from relstore.store import corpus as corpora
from relstore.store.adhoc import ask
from relstore.store.connection import connect, locate
from relstore.store.corpus import Corpus
from relstore.store.queries import Row

DEFAULT = "default"


class Base:
    def __init__(self, url: str | None = None) -> None:
        self.url = locate(url)
        self.db = connect(self.url)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.db.close()

    def sql(self, text: str, parameters: Any = None, *, write: bool = False) -> list[Row]:
        """The rows of one statement, with %s standing for each parameter. It is read-only unless `write` is set."""
        return ask(self.db, text, parameters, write=write)[1]

    def corpus(self, name: str = DEFAULT, *, create: bool = False) -> Corpus:
        """The handle that stages take."""
        return corpora.open_corpus(self.db, self.url, name, create=create)
