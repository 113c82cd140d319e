"""Instance vectors as they are stored: signed bytes of shape (instances, 2, dimensions).

The first of the two reads the left mention as head, and the second the right. Only their directions count.
"""

import numpy as np

from relstore.arrays import Bools, Floats, Ints, unit_rows
from relstore.memberships.base import Points


def rounded(vectors: Floats) -> Ints:
    largest = np.maximum(np.abs(vectors).max(axis=-1, keepdims=True), 1e-12)
    return np.rint(vectors * (127 / largest)).astype(np.int8)


def points_of(stored: Ints) -> Points:
    return Points(*(unit_rows(stored[:, side].astype(np.float32)) for side in (0, 1)))


def from_head(stored: Ints, backwards: Bools) -> Floats:
    """One unit vector for each instance, read from its head."""
    return unit_rows(stored[np.arange(len(stored)), backwards.astype(np.intp)].astype(np.float32))
