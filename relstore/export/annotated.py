"""What the writers of annotation formats share: papers with their mentions and relations, and a folder to fill."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from relstore.classifiers import catalogue
from relstore.classifiers.stage import last_couples, predict
from relstore.errors import RelstoreError
from relstore.mentions.stage import extract
from relstore.papers.record import GivenEntity
from relstore.store.corpus import Corpus
from relstore.store.queries import query


@dataclass(frozen=True)
class Annotated:
    name: str
    text: str
    mentions: list[GivenEntity]  # in the order of the text
    relations: list[tuple[int, int, str | None]]  # head and tail, as places in `mentions`, and label


@contextmanager
def annotated_papers(corpus: Corpus, model: str | None) -> Iterator[Iterator[Annotated]]:
    """Each paper with a model's predictions. With no model, with its own relations, or if raw with those discovered."""
    extract(corpus)
    found = None if model is None else catalogue.find(corpus.db, model)
    if found:
        predict(corpus, found.name, last_couples(corpus, found))
    with corpus.db.transaction(), corpus.db.cursor("annotated_papers") as rows:
        rows.execute(query("models.annotated_papers"), {"corpus": corpus.id, "model": found and found.id})
        yield (
            Annotated(name, text, [GivenEntity(*mention) for mention in mentions], [*map(tuple, relations)])
            for name, text, mentions, relations in rows
        )


@contextmanager
def new_folder(folder: Path) -> Iterator[Path]:
    """A draft whose files move into `folder` only once all are written."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise RelstoreError(f"{folder} already exists, and is no empty folder. Name a new one.")
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".draft") as draft:
        yield Path(draft)
        for file in Path(draft).iterdir():
            file.replace(folder / file.name)
