"""Average linkage (UPGMA) by cosine, over things that already stand for groups of rows.

The mean cosine between the rows of two groups is the dot product of the groups' means, so a group's mean and size are
all that the linkage needs to know of it.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, issparse
from scipy.sparse.csgraph import connected_components

from relstore.arrays import Floats, Ints
from relstore.matrices import Matrix, blocks, dense, tally


class Merges(NamedTuple):
    """Each merge joins the clusters that hold the things `first` and `second`."""

    first: Ints
    second: Ints
    similarity: Floats


def average_linkage(means: Matrix, size: Floats) -> Merges:
    """All the merges, by the nearest-neighbour chain. It holds one float32 for every pair of things."""
    table = np.empty((len(size), len(size)), dtype=np.float32)
    columns = csr_array(means.T) if issparse(means) else means.T
    for block in blocks(*table.shape):
        table[block] = dense(means[block] @ columns)
    np.fill_diagonal(table, -np.inf)
    sizes, gone = size.tolist(), np.zeros(len(size), dtype=np.float32)
    level = [np.inf] * len(size)  # the similarity at which each cluster was made
    merges: list[tuple[int, int, float]] = []
    chain: list[tuple[int, float]] = []  # each thing with its similarity to the one before
    while len(merges) < len(sizes) - 1:
        chain = chain or [(0, -np.inf)]
        last, similarity = chain[-1]
        near = table[last] + gone
        nearest = int(near.argmax())
        if near[nearest] > similarity and not any(nearest == link for link, _ in chain):
            chain.append((nearest, float(near[nearest])))
            continue
        kept, dropped = sorted((chain.pop()[0], chain.pop()[0]))
        share = sizes[kept] / (sizes[kept] + sizes[dropped])
        table[kept] = table[:, kept] = share * table[kept] + (1 - share) * table[dropped]
        sizes[kept] += sizes[dropped]
        gone[dropped] = -np.inf
        level[kept] = min(similarity, level[kept], level[dropped])  # rounding must not put a merge before its parts
        merges.append((kept, dropped, level[kept]))
    found = np.array(merges).reshape(-1, 3)
    return Merges(found[:, 0].astype(np.int64), found[:, 1].astype(np.int64), found[:, 2])


def cut(merges: Merges, things: int, k: int) -> Ints:
    """Each thing's cluster once the most similar merges have left k clusters, or there are no more."""
    made = np.argsort(-merges.similarity, kind="stable")[: max(things - k, 0)]
    return connected_components(tally(merges.first[made], merges.second[made], (things, things)), directed=False)[1]
