"""What a clustering algorithm takes and returns."""

from dataclasses import dataclass
from typing import Any, Protocol

from relstore.arrays import Bools, Floats, Ints

UNASSIGNED = -1


@dataclass(frozen=True)
class Points:
    """The things to cluster, one to a row. Rows have length 1: things with no features are left out beforehand."""

    rows: Any  # a float32 array, or a scipy CSR matrix
    turned: Floats | None = None  # the same things read from right to left, where the representation has a direction


@dataclass(frozen=True)
class Clustering:
    """One value for each row."""

    cluster: Ints  # from 0 to k - 1 at most, or UNASSIGNED
    reversed: Bools | None = None  # true where the row joined its cluster turned, so that its right mention is the head
    feature_cluster: Ints | None = None  # for each column, where the algorithm groups the columns too


class Algorithm(Protocol):
    """Makes at most k clusters by cosine similarity. The same arguments give the same result."""

    def __call__(self, points: Points, k: int, seed: int) -> Clustering: ...
