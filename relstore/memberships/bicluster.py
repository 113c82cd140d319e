"""Group rows and columns together: each cluster is some couples and the patterns that belong to them.

It maximises the modularity of the table: how much more of its weight lies where a row and a column share a cluster
than their totals would predict. It starts from `divisive`, then moves all columns and all rows in turn, each to the
cluster where it adds most.
"""

import numpy as np
from scipy.sparse import csr_array, issparse

from relstore.arrays import Floats, Ints
from relstore.errors import RelstoreError
from relstore.matrices import distinct_rows, row_maxima, scale_rows, stored_rows, tally
from relstore.memberships.base import UNASSIGNED, Clustering, Points
from relstore.memberships.divisive import bisect

ROUNDS = 20
SETTLED = 0.001  # stop when less than this share of the rows moves


def bicluster(points: Points, k: int, seed: int) -> Clustering:
    if not issparse(points.rows):
        raise RelstoreError(
            "bicluster groups couples together with their patterns, and this representation has none. "
            "Add --representation pattern or --representation string, or choose another algorithm."
        )
    example, which, weight = distinct_rows(points.rows)
    cluster = bisect(points.rows, example, weight, k, seed)
    rows = scale_rows(points.rows[example], weight)
    columns = csr_array(rows.T)
    for _ in range(ROUNDS):
        feature_cluster = _best_clusters(columns, cluster, rows.sum(axis=1))
        before, cluster = cluster, _best_clusters(rows, feature_cluster, columns.sum(axis=1))
        if np.average(before != cluster, weights=weight) < SETTLED:
            break
    kept, cluster = np.unique(cluster, return_inverse=True)
    feature_cluster = np.where(np.isin(feature_cluster, kept), np.searchsorted(kept, feature_cluster), UNASSIGNED)
    return Clustering(cluster[which], feature_cluster=feature_cluster)


def _best_clusters(table: csr_array, column_cluster: Ints, column_total: Floats) -> Ints:
    """For each row, the cluster whose columns hold most of its weight above what is expected. None for an empty row."""
    placed = np.flatnonzero(column_cluster != UNASSIGNED)
    expected = np.bincount(column_cluster[placed], column_total[placed]) / column_total.sum()
    held = table @ tally(placed, column_cluster[placed], (table.shape[1], len(expected)))
    held.data = held.data - table.sum(axis=1)[stored_rows(held)] * expected[held.indices]
    return row_maxima(held)[0]
