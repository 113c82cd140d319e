"""Spherical k-means, in which a row may join a cluster turned: "B uses A" joins "A is used for B", with the same head.

Dense rows are centred, and each is replaced by the mean of its nearest neighbours, so that clusters follow the dense
regions and are not drawn by stray rows. The restarts run on a sample. A large input is then refined on a larger one.
"""

import numpy as np
from scipy.sparse import issparse

from relstore.arrays import Bools, Floats, Ints, unit_rows
from relstore.matrices import Matrix, blocks, dense, distinct_rows, group_sums, tally
from relstore.memberships.base import Clustering, Points

SAMPLE, LARGE_SAMPLE = 4000, 40_000  # rows; at least ROWS_PER_CLUSTER for each cluster
ROWS_PER_CLUSTER = 10
RESTARTS, ROUNDS = 12, 20
NEIGHBOURS, SMOOTHINGS = 10, 2
TURN_COST = 0.1  # a row is turned only where that brings its cosine this much nearer, so symmetric relations never are


def choose_k(points: Points, seed: int) -> int:
    """As many clusters as the rows can fill: 3 for 20 rows, 11 for 1,000 and 83 for 300,000.

    Relations form no natural number of groups, and scores such as the silhouette favour a few coarse ones. Clusters
    that are too fine cost little, since those that get the same name become one type.
    """
    return int(np.clip(round(points.rows.shape[0] ** 0.35), 1, 200))


def kmeans(points: Points, k: int, seed: int) -> Clustering:
    chance, count = np.random.default_rng(seed), points.rows.shape[0]
    order = np.argsort(distinct_rows(points.rows)[1])[chance.permutation(count)]  # whatever order the rows came in
    size = max(SAMPLE, ROWS_PER_CLUSTER * k)
    mean = None if issparse(points.rows) else points.rows[order[:LARGE_SAMPLE]].mean(axis=0)
    sample = _smoothed(_part(points, order[:size], mean), k)
    fits = [_improved(sample, _spread_centres(sample.rows, k, chance)) for _ in range(RESTARTS)]
    centres = max(fits, key=lambda fit: fit[0])[1]
    if count <= size:
        cluster, turned, _ = (column[np.argsort(order)] for column in nearest(sample, centres))
    else:
        centres = _improved(_part(points, order[: max(LARGE_SAMPLE, size)], mean), centres)[1]
        found = [nearest(_part(points, block, mean), centres) for block in blocks(count, 4 * k)]
        cluster, turned, _ = (np.concatenate(column) for column in zip(*found, strict=True))
    cluster = np.unique(cluster, return_inverse=True)[1]
    if points.turned is None:
        return Clustering(cluster)
    # A cluster reads in the direction in which most of its rows are written.
    mostly_turned = 2 * np.bincount(cluster, turned) > np.bincount(cluster)
    return Clustering(cluster, turned != mostly_turned[cluster])


def _part(points: Points, chosen: Ints | slice, mean: Floats | None) -> Points:
    if mean is None:
        return Points(points.rows[chosen])
    turned = None if points.turned is None else unit_rows(points.turned[chosen] - mean)
    return Points(unit_rows(points.rows[chosen] - mean), turned)


def _smoothed(points: Points, k: int) -> Points:
    count = points.rows.shape[0]
    neighbours = min(NEIGHBOURS, count // (4 * k))  # far fewer than a cluster holds
    if issparse(points.rows) or neighbours < 2:
        return points
    for _ in range(SMOOTHINGS):
        rows, turned = points.rows, points.turned
        near = [np.argpartition(rows[block] @ rows.T, -neighbours)[:, -neighbours:] for block in blocks(count, count)]
        links = tally(np.repeat(np.arange(count), neighbours), np.concatenate(near).ravel(), (count, count))
        points = Points(unit_rows(links @ rows), None if turned is None else unit_rows(links @ turned))
    return points


def _spread_centres(rows: Matrix, k: int, chance: np.random.Generator) -> Floats:
    """k-means++: each centre is a row drawn by its distance from the earlier ones. Equal rows give one centre."""
    centres: list[Floats] = []
    distance = np.ones(rows.shape[0])
    while len(centres) < k and distance.any():
        centres.append(dense(rows[[np.argmax(distance / chance.standard_exponential(len(distance)))]])[0])
        away = 1 - rows @ centres[-1]
        distance = np.minimum(distance, away) if len(centres) > 1 else away
        distance[distance < 1e-5] = 0
    return np.array(centres)


def nearest(points: Points, centres: Floats) -> tuple[Ints, Bools, Floats]:
    """Each row's cluster, whether it joins turned, and its cosine less the cost of turning."""
    cosines = points.rows @ centres.T
    if points.turned is not None:
        cosines = np.hstack((cosines, points.turned @ centres.T - TURN_COST))
    best = cosines.argmax(axis=1)
    return best % len(centres), best >= len(centres), cosines[np.arange(len(best)), best]


def _improved(points: Points, centres: Floats) -> tuple[float, Floats]:
    """Lloyd's rounds, until they gain next to nothing: the mean cosine, and the centres."""
    value = -np.inf
    for _ in range(ROUNDS):
        cluster, turned, cosine = nearest(points, centres)
        before, value = value, float(cosine.mean())
        if value - before < 1e-4:
            break
        rows = points.rows if points.turned is None else np.where(turned[:, None], points.turned, points.rows)
        centres = unit_rows(dense(group_sums(rows, cluster))[np.unique(cluster)])
    return value, centres
