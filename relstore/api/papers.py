"""Corpora, their papers, and the main job."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from relstore import actions
from relstore.api.base import DEFAULT, Base
from relstore.store import corpus as corpora
from relstore.store.queries import Row

if TYPE_CHECKING:
    from relstore.papers.stage import Added

Paths = str | Path | Sequence[str | Path]


class Papers(Base):
    def corpora(self) -> list[Row]:
        return self.sql("SELECT * FROM corpora ORDER BY corpus")

    def rename_corpus(self, name: str, new_name: str) -> None:
        corpora.rename_corpus(self.corpus(name), new_name)

    def drop_corpus(self, name: str) -> None:
        corpora.drop_corpus(self.corpus(name))

    def add(self, paths: Paths, *, full_text: bool = False, corpus: str = DEFAULT) -> Added:
        """Import files or folders. The report lists the records that were skipped."""
        from relstore.papers.stage import add

        listed = [paths] if isinstance(paths, str | Path) else paths
        return add(lambda: self.corpus(corpus, create=True), listed, full_text=full_text)

    def remove(self, *papers: str, corpus: str = DEFAULT) -> int:
        from relstore.papers.stage import remove

        return remove(self.corpus(corpus), papers)

    def set_terms(self, path: str | Path | None, *, corpus: str = DEFAULT) -> None:
        """Read the corpus by this list of terms from now on, or by none."""
        from relstore.mentions.terms import read_terms
        from relstore.mentions.vocabulary import set_terms

        set_terms(self.corpus(corpus, create=True), read_terms(Path(path)) if path else [])

    def run(self, paths: Paths = (), *, full_text: bool = False, corpus: str = DEFAULT) -> Added:
        """The main job: add these papers, and bring the corpus's relations up to date."""
        report = self.add(paths, full_text=full_text, corpus=corpus)
        actions.perform(self.corpus(corpus), "run")
        return report

    def extract(self, *, corpus: str = DEFAULT) -> int:
        """Extract the papers that are new or stale, and return how many there were."""
        return int(actions.perform(self.corpus(corpus), "extract"))
