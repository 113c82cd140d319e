"""One vector for each instance, from the student or the teacher, kept in the store paper by paper."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise, repeat
from typing import TYPE_CHECKING

import numpy as np

from relstore.arrays import Ints
from relstore.instances.selection import Selection, select
from relstore.memberships.settings import Couples, Settings
from relstore.models import fingerprint
from relstore.stages import PaperStage
from relstore.store import artifacts
from relstore.store.batch import Batch
from relstore.store.corpus import Corpus
from relstore.store.queries import query
from relstore.store.rows import copy_in, select_columns
from relstore.vectors.base import Representation, Represented
from relstore.vectors.rounding import points_of, rounded
from relstore.vectors.student import Student, shipped_student

if TYPE_CHECKING:
    from relstore.vectors.teacher import Teacher

ADAPTED = "student"  # the artifact in which `adapt` keeps a corpus's own student


@dataclass(frozen=True)
class ContextVectors(PaperStage):
    couples: Couples
    description = "Reading couples in context"
    representation = "context"

    @property
    def name(self) -> str:
        return f"{self.representation} {self.couples}"

    def version(self, corpus: Corpus) -> str:
        return f"{fingerprint('pieces', 'context')} {artifacts.version(corpus, ADAPTED) or 'shipped'}"

    def encoder(self, corpus: Corpus) -> Student | Teacher:
        adapted = artifacts.get(corpus, ADAPTED)
        return Student(adapted) if adapted else shipped_student()

    def process(self, corpus: Corpus, papers: list[int]) -> None:
        corpus.db.execute(query("vectors.delete"), [papers, self.representation, self.couples])
        selection = select(corpus, self.couples, papers)
        if not len(selection):
            return
        batch = Batch.load(corpus.db, selection.papers.tolist())
        vectors = self.encoder(corpus).encode(batch.instances(selection.paper, selection.left, selection.right))
        data = [rounded(vectors[a:b]).tobytes() for a, b in pairwise(selection.bounds.tolist())]
        keys = {"representation": repeat(self.representation), "couples": repeat(self.couples)}
        copy_in(corpus.db, "vector_block", {"paper_id": selection.papers, **keys, "data": data})

    def load(self, corpus: Corpus, selection: Selection) -> Ints:
        """The stored vectors of these instances."""
        (data,) = select_columns(
            corpus.db, query("vectors.load"), [selection.papers.tolist(), self.representation, self.couples]
        )
        return np.frombuffer(b"".join(data), dtype=np.int8).reshape(len(selection), 2, -1)


@dataclass(frozen=True)
class DeepVectors(ContextVectors):
    description = "Reading couples with the language model"
    representation = "deep"
    batch_characters = 100_000
    parallel = False

    def version(self, corpus: Corpus) -> str:
        return fingerprint("teacher")

    def encoder(self, corpus: Corpus) -> Teacher:
        return _teacher()


@cache
def _teacher() -> Teacher:
    from relstore.vectors.teacher import Teacher

    return Teacher()


class Context(Representation):
    algorithm = "kmeans"
    stage = ContextVectors

    def stages(self, settings: Settings) -> list[PaperStage]:
        return [self.stage(settings.couples)]

    def represent(self, corpus: Corpus, selection: Selection, settings: Settings) -> Represented:
        stored = self.stage(settings.couples).load(corpus, selection)
        return Represented(points_of(stored), np.arange(len(selection)))


class Deep(Context):
    stage = DeepVectors
