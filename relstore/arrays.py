"""Array types and the few array idioms that every stage uses."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]


def bounds_of(sizes: Any) -> Ints:
    """Where consecutive groups of these sizes start, followed by where the last one stops."""
    return np.concatenate(([0], np.cumsum(sizes, dtype=np.int64)))


def ranges(first: Ints, stop: Ints) -> tuple[Ints, Ints]:
    """Every (i, j) with first[i] <= j < stop[i], as two arrays in order."""
    sizes = np.maximum(stop - first, 0)
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (first - bounds_of(sizes)[:-1])[owner]


def unit_rows(matrix: Floats) -> Floats:
    """The rows of a dense matrix scaled to length 1. A row of zeros stays as it is."""
    length = np.sqrt(np.einsum("...i,...i->...", matrix, matrix))[..., None]
    return matrix / np.maximum(length, 1e-12)
