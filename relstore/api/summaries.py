"""Summaries, files and data frames."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from relstore.api.base import DEFAULT, Base
from relstore.store.queries import Row


class Summaries(Base):
    def summarize(
        self,
        entity: str | None = None,
        *,
        since: int | None = None,
        until: int | None = None,
        venues: Sequence[str] = (),
        top: int | None = None,
        corpus: str = DEFAULT,
    ) -> Row:
        """The state of the art of an entity, or of the corpus, as `summarize --format json` gives it."""
        from relstore.summaries.stage import TOP, catch_up, summarize

        catch_up(opened := self.corpus(corpus))
        return summarize(opened, entity, since=since, until=until, venues=venues, top=TOP if top is None else top)

    def export(
        self,
        path: str | Path,
        kind: Literal["relations", "facts"] = "relations",
        *,
        format: str | None = None,
        min_confidence: float = 0,
        corpus: str = DEFAULT,
    ) -> int:
        """Write a file, by default in the format that its suffix names, and return the number of rows."""
        from relstore.export.stage import export

        return export(self.corpus(corpus), Path(path), kind, format=format, min_confidence=min_confidence)

    def frame(
        self, kind: Literal["relations", "facts"] = "relations", *, min_confidence: float = 0, corpus: str = DEFAULT
    ) -> Any:
        """The same rows as a pandas DataFrame. It needs the frames extra."""
        from relstore.export.stage import frame

        return frame(self.corpus(corpus), kind, min_confidence=min_confidence)
