"""Average linkage (UPGMA) by cosine, over things that already stand for groups of rows.

The mean cosine between the rows of two groups is the dot product of the groups' means, so a group's mean and size are
all that the linkage needs to know of it.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, issparse
from scipy.sparse.csgraph import connected_components

from relstore.arrays import Floats, Ints
from relstore.matrices import Matrix, blocks, dense, group_sums, row_maxima, stored_rows, tally

LEAST_PROGRESS = 0.02  # the share of the groups that a round of `pair_off` merges at least


class Merges(NamedTuple):
    """Each merge joins the clusters that hold the things `first` and `second`."""

    first: Ints
    second: Ints
    similarity: Floats


def average_linkage(means: Matrix, size: Floats) -> Merges:
    """All the merges, by the nearest-neighbour chain. It holds one float32 for every pair of things."""
    table = np.empty((len(size), len(size)), dtype=np.float32)
    for block, similarities in _similarities(means):
        table[block] = dense(similarities)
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


def pair_off(means: Matrix, size: Floats, groups: int, k: int) -> Ints:
    """Each thing's group, once no more than `groups` are left on the way to k. It holds no table of all pairs.

    Two groups that are each other's nearest are merged by average linkage sooner or later, so a round merges all such
    pairs at once. Only if they are too few to make progress does it add the most similar other neighbours.
    """
    group: Ints = np.arange(len(size))
    while len(size) > groups:
        own, (nearest, similarity) = np.arange(len(size)), _nearest(means)
        mutual = nearest[nearest] == own
        # While k groups have no neighbour this near, a merge cannot be one of the last k, which are never made.
        early = similarity > np.sort(similarity)[min(k, len(size) // 2)]
        priority = np.where(mutual & (own > nearest), -np.inf, np.where(mutual & early, np.inf, similarity))
        merges = max(np.isposinf(priority).sum(), int(np.ceil(LEAST_PROGRESS * len(size))))
        joined = cut(Merges(own, nearest, priority), len(size), len(size) - merges)
        if joined.max() + 1 == len(size):
            break
        total = np.bincount(joined, size).astype(np.float32)
        means, size, group = group_sums(means, joined, size / total[joined]), total, joined[group]
    return group


def _nearest(means: Matrix) -> tuple[Ints, Floats]:
    """Each thing's most similar other thing, or itself if it shares no column with any, and their similarity."""
    nearest, similarity = np.empty(means.shape[0], dtype=np.int64), np.empty(means.shape[0], dtype=np.float32)
    for block, table in _similarities(means):
        if issparse(table):
            table.data[stored_rows(table) + block.start == table.indices] = -np.inf
            nearest[block], similarity[block] = row_maxima(table)
        else:
            np.fill_diagonal(table[:, block], -np.inf)
            nearest[block], similarity[block] = table.argmax(axis=1), table.max(axis=1)
    return nearest, similarity


def _similarities(means: Matrix) -> Iterator[tuple[slice, Matrix]]:
    """The table of all pairs, some rows at a time."""
    columns = csr_array(means.T) if issparse(means) else means.T
    return ((block, means[block] @ columns) for block in blocks(means.shape[0], means.shape[0]))


def cut(merges: Merges, things: int, k: int) -> Ints:
    """Each thing's cluster once the most similar merges have left k clusters, or there are no more."""
    made = np.argsort(-merges.similarity, kind="stable")[: max(things - k, 0)]
    return connected_components(tally(merges.first[made], merges.second[made], (things, things)), directed=False)[1]
