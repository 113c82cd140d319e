"""Repeated bisection by cosine similarity, after CLUTO's `rb`.

The criterion is CLUTO's I2: the sum of every row's cosine with its cluster's centroid, which is also the sum of the
lengths of the clusters' sums. The cluster that is split next is the one whose split gains most.
"""

import heapq
from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array, issparse

from relstore.arrays import Bools, Floats, Ints
from relstore.matrices import Matrix, dense, distinct_rows, group_sums, lengths
from relstore.memberships.base import Clustering, Points

TRIALS = 8  # starts for each bisection, run side by side
ROUNDS = 12
SAMPLE = 1500  # a larger cluster finds its bisection on a sample of this size, then refines it on all its rows
FULL_ROUNDS = 3
SMALL = 256  # up to this many rows, their table of cosines is quicker than the rows themselves
NOISE = 1e-5  # a gain below this, for each row, is rounding

# Takes weights for the rows, a line for each trial, and gives every row's dot product with each weighted sum.
Dots = Callable[[Floats], Floats]


def divisive(points: Points, k: int, seed: int) -> Clustering:
    example, which, weight = distinct_rows(points.rows)
    return Clustering(bisect(points.rows, example, weight, k, seed)[which])


def criterion(rows: Matrix, cluster: Ints) -> float:
    """The mean cosine between a row and the centroid of its cluster."""
    return float(lengths(group_sums(rows, cluster)).sum() / len(cluster))


def bisect(rows: Matrix, example: Ints, weight: Floats, k: int, seed: int) -> Ints:
    """The cluster of each of the distinct rows `rows[example]`, which stands for `weight` equal ones."""
    random = np.random.default_rng(seed)
    cluster = np.zeros(len(example), dtype=np.int64)
    waiting: list[tuple[float, int, Ints, Bools]] = []
    parts: list[Ints] = [np.arange(len(example))]
    for new in range(1, k):
        for members in parts:
            if len(members) > 1:
                gain, side = _split(rows[example[members]], weight[members], random)
                if gain > NOISE and 0 < side.sum() < len(side):
                    heapq.heappush(waiting, (-gain, members[0], members, side))
        if not waiting:
            break
        _, _, members, side = heapq.heappop(waiting)
        parts = [members[side], members[~side]]
        cluster[parts[0]] = new
    return cluster


def _split(rows: Matrix, weight: Floats, random: np.random.Generator) -> tuple[float, Bools]:
    """The gain of the best split that was found, and each row's side."""
    if len(weight) <= SAMPLE:
        dots = _dots(rows)
        return _refine(dots, weight, _starts(dots, weight, random), ROUNDS, random)
    drawn, times = np.unique(_draw(weight, SAMPLE, random), return_counts=True)
    sample, sample_weight = rows[drawn], times.astype(np.float32)
    _, side = _split(sample, sample_weight, random)
    centroids = [sample.T @ (sample_weight * half) for half in (side, ~side)]
    first, second = (centroid / max(np.linalg.norm(centroid), 1e-12) for centroid in centroids)
    return _refine(_dots(rows), weight, (rows @ (first - second) > 0)[None], FULL_ROUNDS, None)


def _draw(weight: Floats, size: int, random: np.random.Generator) -> Ints:
    running = np.cumsum(weight, dtype=np.float64)
    return np.searchsorted(running, random.random(size) * running[-1])


def _dots(rows: Matrix) -> Dots:
    if issparse(rows) and rows.nnz < rows.shape[1]:
        used, column = np.unique(rows.indices, return_inverse=True)
        rows = csr_array((rows.data, column.astype(np.int32), rows.indptr), shape=(rows.shape[0], len(used)))
    columns = rows.T
    if rows.shape[0] <= SMALL:
        cosines = dense(rows @ columns)
        return lambda weights: weights @ cosines
    return lambda weights: np.ascontiguousarray((rows @ (columns @ weights.T)).T)


def _starts(dots: Dots, weight: Floats, random: np.random.Generator) -> Bools:
    """For each trial, a split between two rows: one drawn by weight, and one by weight and distance from that."""
    seeds = np.zeros((2, TRIALS, len(weight)), dtype=np.float32)
    seeds[0, np.arange(TRIALS), _draw(weight, TRIALS, random)] = 1
    first = dots(seeds[0])
    race = weight * (1 - first) / random.standard_exponential(first.shape)
    seeds[1, np.arange(TRIALS), race.argmax(axis=1)] = 1
    second = dots(seeds[1])
    return np.where(first == second, random.random(first.shape) < 0.5, first > second)


def _refine(
    dots: Dots, weight: Floats, side: Bools, rounds: int, random: np.random.Generator | None
) -> tuple[float, Bools]:
    """Move rows across wherever that alone would raise the criterion, and keep the best split of any trial and round.

    Moves made together can undo each other, so with `random` only some of them are made in a round.
    """
    with_all = dots(weight[None])
    whole = float(np.einsum("ti,i->", with_all, weight, dtype=np.float64))
    best, best_side = -np.inf, side[0]
    for done in range(rounds + 1):
        sign = side * np.float32(2) - 1
        with_first = dots(side * weight)
        # The squared lengths of the sums of the two sides.
        first = np.einsum("ti,ti->t", with_first, side * weight, dtype=np.float64)
        second = whole - 2 * np.einsum("ti,i->t", with_first, weight, dtype=np.float64) + first
        value = np.sqrt(np.maximum(first, 0)) + np.sqrt(np.maximum(second, 0))
        if value.max() > best:
            best, best_side = value.max(), side[value.argmax()]
        if done == rounds:
            break
        gain = _growth(first, weight * (weight - 2 * sign * with_first))
        gain += _growth(second, weight * (weight + 2 * sign * (with_all - with_first)))
        moves = gain > NOISE
        if not moves.any():
            break
        side = side ^ (moves & (random.random(moves.shape, dtype=np.float32) < 0.6) if random else moves)
    return float(best - np.sqrt(max(whole, 0))), best_side


def _growth(square: Floats, added: Floats) -> Floats:
    """√(square + added) − √square, in a form that keeps its precision when `square` is large."""
    square = np.maximum(square, 1e-12).astype(np.float32)[:, None]
    return added / (np.sqrt(np.maximum(square + added, 0)) + np.sqrt(square))
