"""Export a corpus's relations or facts."""

from pathlib import Path
from typing import Any, BinaryIO

from relstore.errors import RelstoreError
from relstore.export import flat
from relstore.export.files import replacing
from relstore.export.formats import WRITERS, format_of
from relstore.export.rows import rows_of
from relstore.resources import look_up
from relstore.store.corpus import Corpus
from relstore.summaries.stage import catch_up


def export(
    corpus: Corpus,
    target: Path | BinaryIO,
    kind: str = "relations",
    *,
    format: str | None = None,
    min_confidence: float = 0,
) -> int:
    """Write to a path, whose suffix may name the format, or to an open file. Returns the number of rows."""
    if isinstance(target, Path):
        if not (format := format or format_of(target)):
            raise RelstoreError(f"{target} names no format. Pass --format with one of: {', '.join(WRITERS)}.")
        with replacing(target) as draft, draft.open("wb") as file:
            return export(corpus, file, kind, format=format, min_confidence=min_confidence)
    write = look_up(WRITERS, format or "csv", "format")
    catch_up(corpus)
    with rows_of(corpus, kind, min_confidence) as rows:
        write(rows, target)
    return rows.count


def frame(corpus: Corpus, kind: str = "relations", *, min_confidence: float = 0) -> Any:
    """The same rows as a pandas DataFrame."""
    catch_up(corpus)
    with rows_of(corpus, kind, min_confidence) as rows:
        return flat.frame(rows)
