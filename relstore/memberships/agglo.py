"""Agglomeration that a bisection has biased, after CLUTO's `bagglo`.

n rows are first bisected into √n clusters. Each of these adds a dimension, in which its own rows have their cosine with
its centroid. Average linkage on the longer rows then makes the k clusters.
"""

from math import isqrt

import numpy as np
from scipy.sparse import csr_array, hstack, issparse

from relstore.arrays import Floats, Ints, bounds_of
from relstore.matrices import Matrix, dense, distinct_rows, scale_rows, tally
from relstore.memberships.base import Clustering, Points
from relstore.memberships.divisive import bisect
from relstore.memberships.linkage import Merges, average_linkage, cut, pair_off

LEAVES = 8000  # the most things that one linkage takes: its table is then 256 MB
SEARCHED = 25_000  # up to this many distinct rows, each one's neighbours are sought among all the others


def agglo(points: Points, k: int, seed: int, leaves: int = LEAVES, searched: int = SEARCHED) -> Clustering:
    """With more than `searched` distinct rows, the merges down to `leaves` groups stay within the √n clusters."""
    example, which, weight = distinct_rows(points.rows)
    rows = Augmented(points.rows, example, weight, seed)
    if len(example) <= searched:
        leaf = pair_off(rows.sums(np.arange(len(example)), np.ones(len(example))), weight, leaves, k)
    else:
        leaf = _leaves(rows, leaves)
    size = np.bincount(leaf, weight).astype(np.float32)
    merges = average_linkage(rows.sums(leaf, weight / size[leaf]), size)
    return Clustering(cut(merges, len(size), k)[leaf][which])


class Augmented:
    """The distinct rows `rows[example]` with their added dimensions, at length 1. They are never all built at once."""

    def __init__(self, rows: Matrix, example: Ints, weight: Floats, seed: int) -> None:
        self._rows, self._example, self.weight = rows, example, weight
        self._cluster = bisect(rows, example, weight, isqrt(rows.shape[0]), seed)
        self.clusters = np.split(np.argsort(self._cluster, kind="stable"), bounds_of(np.bincount(self._cluster))[1:-1])
        self.added = np.empty(len(example), dtype=np.float32)
        for members in self.clusters:
            own = rows[example[members]]
            centroid = own.T @ weight[members]
            self.added[members] = own @ centroid / max(np.linalg.norm(centroid), 1e-12)
        self._scale = 1 / np.sqrt(1 + self.added**2)

    def within(self, members: Ints) -> Matrix:
        """Rows of one cluster, with the one added dimension in which they are not 0."""
        own, scale = self._rows[self._example[members]], self._scale[members]
        if issparse(own):
            return scale_rows(hstack([own, csr_array(self.added[members, None])], format="csr"), scale)
        return np.column_stack([own, self.added[members]]) * scale[:, None]

    def sums(self, group: Ints, weight: Floats) -> Matrix:
        """For each group, the weighted sum of its rows."""
        groups, factor = group.max() + 1, weight * self._scale
        own = tally(group, self._example, (groups, self._rows.shape[0]), factor) @ self._rows
        added = tally(group, self._cluster, (groups, len(self.clusters)), factor * self.added)
        return hstack([own, added], format="csr") if issparse(own) else np.hstack([own, dense(added)])


def _leaves(rows: Augmented, leaves: int) -> Ints:
    """Link each cluster by itself, and make the most similar of all those merges until `leaves` groups are left."""
    found = []
    for cluster in rows.clusters:
        by_centrality = cluster[np.argsort(rows.added[cluster], kind="stable")]
        for members in np.array_split(by_centrality, -(-len(cluster) // leaves)):
            first, second, similarity = average_linkage(rows.within(members), rows.weight[members])
            found.append((members[first], members[second], similarity))
    return cut(Merges(*map(np.concatenate, zip(*found, strict=True))), len(rows.weight), leaves)
