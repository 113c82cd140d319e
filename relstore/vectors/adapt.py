"""Tune the student on a corpus: the teacher reads as many couples as the time allows, and the student learns them."""

import time
from dataclasses import dataclass

import numpy as np

from relstore.arrays import Floats, Ints
from relstore.errors import RelstoreError
from relstore.models import Weights
from relstore.progress import task
from relstore.text.spans import Instances
from relstore.vectors.distil import Schedule, distil
from relstore.vectors.student import Student
from relstore.vectors.teacher import Teacher

READING_SHARE = 0.9  # of the time; training takes a small part of the rest
STEP = 64  # couples read between two looks at the clock
FEWEST = 100
HELD_OUT, MOST_HELD_OUT = 0.2, 1000  # a share of the couples that the teacher has read, and a number
EPOCHS, RATE = 8, 5e-4


@dataclass(frozen=True)
class Adapted:
    weights: Weights
    learned: int  # couples
    held_out: int  # couples, from papers that gave none to learn from
    before: float  # the mean cosine between the student's and the teacher's vectors for those
    after: float

    @property
    def better(self) -> bool:
        return self.after > self.before


def agreement(weights: Weights, instances: Instances, targets: Floats) -> float:
    """The mean cosine between a student's vectors and the teacher's, with the left mention as head."""
    return float(np.einsum("ij,ij->", Student(weights).encode(instances)[:, 0], targets[:, 0]) / len(targets))


def adapt(weights: Weights, instances: Instances, seconds: float, teacher: Teacher | None = None) -> Adapted:
    """The seconds start once the teacher is loaded. They are overrun only to read the fewest couples that will do."""
    text = instances.mentions.text[instances.left]
    if len(instances) < FEWEST or text[0] == text[-1]:
        raise RelstoreError(
            f"Adapting needs {FEWEST} couples or more, from two papers or more, and there are {len(instances)} from "
            f"{len(np.unique(text))}. Add more papers, or use `relstore discover --representation deep`."
        )
    teacher = teacher or Teacher()
    start, order = time.monotonic(), _paper_by_paper(text)
    parts: list[Floats] = []
    with task("Reading couples with the language models") as advance:
        for first in range(0, len(order), STEP):
            enough = first >= FEWEST and text[order[first - 1]] != text[order[0]]
            if enough and time.monotonic() - start > READING_SHARE * seconds:
                break
            parts.append(teacher.encode(instances[order[first : first + STEP]]))
            advance(len(parts[-1]))
    targets = np.concatenate(parts)
    read = order[: len(targets)]
    ends = np.flatnonzero(np.diff(text[read])) + 1
    cut = int(ends[np.argmin(np.abs(ends - min(HELD_OUT * len(read), MOST_HELD_OUT)))])
    deadline = max(start + seconds, time.monotonic() + (1 - READING_SHARE) * seconds)
    with task("Tuning the small model"):
        tuned = distil(weights, instances[read[cut:]], targets[cut:], Schedule(EPOCHS, RATE, deadline=deadline))
    before, after = (agreement(each, instances[read[:cut]], targets[:cut]) for each in (weights, tuned))
    return Adapted(tuned, len(read) - cut, cut, before, after)


def _paper_by_paper(text: Ints) -> Ints:
    """The instances, with the papers shuffled and each paper's together, so that a held-out part is whole papers."""
    return np.argsort(np.random.default_rng(0).permutation(text[-1] + 1)[text], kind="stable")
