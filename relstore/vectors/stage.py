"""One vector for each instance, from the student or the teacher, kept in the store paper by paper."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise, repeat
from typing import TYPE_CHECKING

import numpy as np

from relstore.arrays import Floats, Ints, unit_rows
from relstore.instances.selection import Selection, select
from relstore.memberships.base import Points
from relstore.memberships.settings import Couples, Settings
from relstore.models import fingerprint
from relstore.stages import PaperStage
from relstore.store import artifacts
from relstore.store.batch import Batch
from relstore.store.corpus import Corpus
from relstore.store.queries import query
from relstore.store.rows import copy_in, select_columns
from relstore.vectors.base import Representation, Represented
from relstore.vectors.student import Student, shipped_student

if TYPE_CHECKING:
    from relstore.vectors.teacher import Teacher

ADAPTED = "student"  # the artifact in which `adapt` keeps a corpus's own student
TEACHER_VERSION = "1"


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

    def encoder(self, corpus: Corpus) -> "Student | Teacher":
        adapted = artifacts.get(corpus, ADAPTED)
        return Student(adapted) if adapted else shipped_student()

    def process(self, corpus: Corpus, papers: list[int]) -> None:
        corpus.db.execute(query("vectors.delete"), [papers, self.representation, self.couples])
        selection = select(corpus, self.couples, papers)
        if not len(selection):
            return
        batch = Batch.load(corpus.db, selection.papers.tolist())
        vectors = self.encoder(corpus).encode(batch.instances(selection.paper, selection.left, selection.right))
        largest = np.maximum(np.abs(vectors).max(axis=-1, keepdims=True), 1e-12)
        rounded = np.rint(vectors * (127 / largest)).astype(np.int8)
        data = [rounded[a:b].tobytes() for a, b in pairwise(selection.bounds.tolist())]
        keys = {"representation": repeat(self.representation), "couples": repeat(self.couples)}
        copy_in(corpus.db, "vector_block", {"paper_id": selection.papers, **keys, "data": data})

    def load(self, corpus: Corpus, selection: Selection) -> Ints:
        """Signed bytes of shape (instances, 2, dimensions): with the left mention as head, then with the right."""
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
        return TEACHER_VERSION

    def encoder(self, corpus: Corpus) -> "Teacher":
        return _teacher()


@cache
def _teacher() -> "Teacher":
    from relstore.vectors.teacher import Teacher

    return Teacher()


def directions(stored: Ints) -> Floats:
    """Stored vectors as unit vectors."""
    return unit_rows(stored.astype(np.float32))


class Context(Representation):
    algorithm = "kmeans"
    stage = ContextVectors

    def stages(self, settings: Settings) -> list[PaperStage]:
        return [self.stage(settings.couples)]

    def represent(self, corpus: Corpus, selection: Selection, settings: Settings) -> Represented:
        stored = self.stage(settings.couples).load(corpus, selection)
        return Represented(Points(directions(stored[:, 0]), directions(stored[:, 1])), np.arange(len(selection)))


class Deep(Context):
    stage = DeepVectors
