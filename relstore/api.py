"""The Python interface. Each method imports its stage when it is called, so that a quick question starts quickly."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from relstore import actions
from relstore.memberships.settings import Couples
from relstore.store import corpus as corpora
from relstore.store.adhoc import ask
from relstore.store.connection import connect, locate
from relstore.store.corpus import Corpus
from relstore.store.queries import Row, query

if TYPE_CHECKING:
    from relstore.papers.stage import Added

Paths = str | Path | Sequence[str | Path]
DEFAULT = "default"


class Store:
    """An open store: the server at `url`, or at RELSTORE_DB, or else the private one. Use it in a `with` block."""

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

    # Corpora and papers

    def corpus(self, name: str = DEFAULT, *, create: bool = False) -> Corpus:
        """The handle that stages take."""
        return corpora.open_corpus(self.db, self.url, name, create=create)

    def corpora(self) -> list[Row]:
        return self.sql("SELECT * FROM corpora ORDER BY corpus")

    def rename_corpus(self, name: str, new_name: str) -> None:
        corpora.rename_corpus(self.corpus(name), new_name)

    def drop_corpus(self, name: str) -> None:
        corpora.drop_corpus(self.corpus(name))

    def add(self, paths: Paths, *, full_text: bool = False, corpus: str = DEFAULT) -> "Added":
        """Import files or folders. The report lists the records that were skipped."""
        from relstore.papers.stage import add

        listed = [paths] if isinstance(paths, str | Path) else paths
        return add(self.corpus(corpus, create=True), listed, full_text=full_text)

    def remove(self, *papers: str, corpus: str = DEFAULT) -> int:
        from relstore.papers.stage import remove

        return remove(self.corpus(corpus), papers)

    def set_terms(self, path: str | Path | None, *, corpus: str = DEFAULT) -> None:
        """Read the corpus by this list of terms from now on, or by none."""
        from relstore.mentions.terms import read_terms
        from relstore.mentions.vocabulary import set_terms

        set_terms(self.corpus(corpus, create=True), read_terms(Path(path)) if path else [])

    # Stages

    def run(self, paths: Paths = (), *, full_text: bool = False, corpus: str = DEFAULT) -> "Added":
        """The main job: add these papers, and bring the corpus's relations up to date."""
        report = self.add(paths, full_text=full_text, corpus=corpus)
        actions.perform(self.corpus(corpus), "run")
        return report

    def extract(self, *, corpus: str = DEFAULT) -> int:
        """Extract the papers that are new or stale, and return how many there were."""
        return int(actions.perform(self.corpus(corpus), "extract"))

    def discover(
        self,
        k: int | None = None,
        *,
        representation: str = "context",
        weight: str | None = None,
        algorithm: str | None = None,
        couples: Couples = "related",
        seed: int = 0,
        corpus: str = DEFAULT,
    ) -> int:
        """Make one run, and return its id."""
        method = {"representation": representation, "weight": weight, "algorithm": algorithm}
        return int(actions.perform(self.corpus(corpus), "discover", k=k, couples=couples, seed=seed, **method))

    # Reading

    def types(self, *, corpus: str = DEFAULT) -> list[Row]:
        """The relation types, largest first, each with an example."""
        from relstore.types.overview import list_types

        return list_types(self.corpus(corpus))

    def describe_type(self, which: int | str, *, corpus: str = DEFAULT) -> Row:
        from relstore.types.overview import profile

        return profile(self.corpus(corpus), which)

    def entities(self, search: str = "", *, general: bool = False, limit: int = 50, corpus: str = DEFAULT) -> list[Row]:
        values = {"corpus": self.corpus(corpus).name, "search": search, "general": general, "limit": limit}
        return self.sql(query("overview.entities"), values)

    def decisions(self, *, corpus: str = DEFAULT) -> list[Row]:
        return self.sql("SELECT * FROM decisions WHERE corpus = %s ORDER BY decision_id", [self.corpus(corpus).name])

    # Curation. A type is named by its id or its name. Each decision returns the id by which it can be undone.

    def rename_type(self, which: int | str, name: str, *, corpus: str = DEFAULT) -> int:
        from relstore.types.curation import rename_type

        return rename_type(self.corpus(corpus), which, name)

    def merge_types(self, which: int | str, into: int | str, *, reverse: bool = False, corpus: str = DEFAULT) -> int:
        from relstore.types.curation import merge_types

        return merge_types(self.corpus(corpus), which, into, reverse=reverse)

    def split_type(
        self, which: int | str, wordings: Sequence[str] = (), name: str | None = None, *, corpus: str = DEFAULT
    ) -> int:
        from relstore.types.curation import split_type

        return split_type(self.corpus(corpus), which, wordings, name)

    def hide_type(self, which: int | str, *, corpus: str = DEFAULT) -> int:
        from relstore.types.curation import hide_type

        return hide_type(self.corpus(corpus), which)

    def merge_entities(self, which: str, into: str, *, corpus: str = DEFAULT) -> int:
        from relstore.types.curation import merge_entities

        return merge_entities(self.corpus(corpus), which, into)

    def hide_entity(self, which: str, *, corpus: str = DEFAULT) -> int:
        from relstore.types.curation import hide_entity

        return hide_entity(self.corpus(corpus), which)

    def reject(self, paper: str, head_mention: str, tail_mention: str, *, corpus: str = DEFAULT) -> int:
        from relstore.types.curation import reject

        return reject(self.corpus(corpus), paper, head_mention, tail_mention)

    def undo(self, decision: int | None = None, *, corpus: str = DEFAULT) -> str:
        from relstore.types.curation import undo

        return undo(self.corpus(corpus), decision)
