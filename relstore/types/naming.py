"""From clusters to named types."""

import numpy as np

from relstore.arrays import Bools, Ints
from relstore.instances.selection import Stated, Strings
from relstore.matrices import tally
from relstore.memberships.base import UNASSIGNED, Clustering
from relstore.memberships.descriptions import describe
from relstore.types.typology import RelationType, Typed, assign, centres, closeness, reaches

SAME_MEANING = 0.9


def by_predicates(
    clusters: Clustering, vectors: Ints, stated: Stated, earlier: list[RelationType], most: int | None
) -> tuple[list[RelationType], Typed]:
    """Name each cluster by its commonest predicate, and give it the others that mean the same."""
    texts, index = stated.predicate.texts, stated.predicate.index
    inside = clusters.cluster >= 0
    counts = tally(clusters.cluster[inside], index[inside], (clusters.cluster.max() + 1, len(texts))).toarray()
    size = np.bincount(index)
    leaders = sorted(set(counts.argmax(axis=1).tolist()), key=lambda w: (-size[w], texts[w]))[:most]
    forwards = centres(vectors, index, stated.reversed, len(texts))
    similarity = forwards @ forwards[leaders].T
    owner = np.where(similarity.max(axis=1) >= SAME_MEANING, similarity.argmax(axis=1), UNASSIGNED)
    group = owner[index]
    centroids = centres(vectors, group, stated.reversed, len(leaders))
    reach = reaches(closeness(centroids, vectors, group, stated.reversed), group, len(leaders))
    types = [
        RelationType(texts[w], centroids[n], reach[n], {texts[o]: (False, 1.0) for o in np.flatnonzero(owner == n)})
        for n, w in enumerate(leaders)
    ]
    return types, assign(types, vectors, stated)


def by_patterns(clusters: Clustering, vectors: Ints, sequence: Strings) -> tuple[list[RelationType], Typed]:
    """Make each cluster a type, named by its most characteristic pattern that no larger cluster has taken."""
    numbers, sizes = np.unique(clusters.cluster[clusters.cluster >= 0], return_counts=True)
    place = np.full(clusters.cluster.max() + 2, UNASSIGNED)
    place[numbers[np.argsort(-sizes, kind="stable")]] = np.arange(len(numbers))
    group = place[clusters.cluster]
    backwards = _mostly_forwards(group, clusters.reversed)
    patterns = characteristic_patterns(sequence, np.where(backwards, UNASSIGNED, group))
    names: list[str] = []
    for n in range(len(numbers)):
        names.append(next((p for p in patterns.get(n, []) if p not in names), f"stands near ({n + 1})"))
    centroids = centres(vectors, group, backwards, len(names))
    near = closeness(centroids, vectors, group, backwards)
    types = list(map(RelationType, names, centroids, reaches(near, group, len(names))))
    return types, Typed(group, backwards, np.clip(near, 0, 1))


def characteristic_patterns(sequence: Strings, group: Ints) -> dict[int, list[str]]:
    """For each group, the patterns that are common in it and rare outside it, best first."""
    patterns: dict[int, list[str]] = {}
    for found in describe(sequence.texts, sequence.index, group):
        if found.kind == "discriminating":
            patterns.setdefault(found.cluster, []).append(found.pattern)
    return patterns


def _mostly_forwards(group: Ints, backwards: Bools | None) -> Bools:
    """Turn each group so that most of its heads stand on the left, as they do before a pattern."""
    if backwards is None:
        return np.zeros(len(group), dtype=bool)
    return backwards ^ (2 * np.bincount(group + 1, backwards) > np.bincount(group + 1))[group + 1]
