"""A corpus's relation types as plain values, and how an instance joins one of them."""

from dataclasses import dataclass, field

import numpy as np

from relstore.arrays import Bools, Floats, Ints, unit_rows
from relstore.instances.selection import Stated
from relstore.matrices import blocks, group_sums
from relstore.memberships.base import UNASSIGNED
from relstore.memberships.kmeans import nearest
from relstore.vectors.rounding import from_head, points_of

OUTLIERS = 0.03  # the share of a type's instances that lie beyond its reach
HEDGED = 0.85  # what a sentence that only suggests or asks keeps of its confidence


@dataclass(frozen=True)
class RelationType:
    name: str
    centroid: Floats
    reach: float
    # For each predicate: whether its subject is the type's tail, and how surely it means the same as the name.
    wordings: dict[str, tuple[bool, float]] = field(default_factory=dict)


@dataclass(frozen=True)
class Typed:
    """One value for each instance."""

    type: Ints  # a place in a list of types, or UNASSIGNED
    reversed: Bools
    confidence: Floats


def assign(types: list[RelationType], vectors: Ints, stated: Stated | None) -> Typed:
    """Give each instance the type that has its predicate or, where there are no predicates, the nearest type.

    An instance whose vector is beyond that type's reach stays unassigned.
    """
    count = len(vectors)
    if not types:
        return Typed(np.full(count, UNASSIGNED), np.zeros(count, dtype=bool), np.zeros(count))
    centroids = np.array([kind.centroid for kind in types], dtype=np.float32)
    if stated is None:
        found = [nearest(points_of(vectors[block]), centroids) for block in blocks(count, 2 * len(types))]
        chosen, backwards, _ = (np.concatenate(column) for column in zip(*found, strict=True))
        sure = np.ones(count)
    else:
        owners = {text: (n, *how) for n, kind in enumerate(types) for text, how in kind.wordings.items()}
        table = np.array([owners.get(text, (UNASSIGNED, False, 0.0)) for text in stated.predicate.texts])
        owner, flipped, fit = table[stated.predicate.index].T
        chosen, backwards = owner.astype(np.int64), stated.reversed ^ (flipped > 0)
        sure = fit * stated.related * np.where(stated.hedged, HEDGED, 1)
    near = closeness(centroids, vectors, chosen, backwards)
    reach = np.array([kind.reach for kind in types])[chosen]
    typical = np.clip((near - reach) / np.maximum(1 - reach, 1e-6), 0, 1)
    confidence = typical if stated is None else sure * (0.85 + 0.15 * typical)
    return Typed(np.where(near >= reach, chosen, UNASSIGNED), backwards, confidence)


def centres(vectors: Ints, group: Ints, backwards: Bools, count: int) -> Floats:
    """The mean direction of each of `count` groups, with each instance read from its head."""
    sums = np.zeros((count + 1, vectors.shape[-1]), dtype=np.float32)
    for block in blocks(len(group), vectors.shape[-1]):
        part = group_sums(from_head(vectors[block], backwards[block]), group[block] + 1)
        sums[: len(part)] += part
    return unit_rows(sums[1:])


def closeness(centroids: Floats, vectors: Ints, group: Ints, backwards: Bools) -> Floats:
    """The cosine of each instance, read from its head, to its group's centroid."""
    parts = blocks(len(group), vectors.shape[-1])
    return np.concatenate([np.vecdot(from_head(vectors[b], backwards[b]), centroids[group[b]]) for b in parts])


def reaches(near: Floats, group: Ints, count: int) -> list[float]:
    """For each group, a cosine that all but its outliers have. A small group has no outliers."""
    found = [near[group == n] for n in range(count)]
    return [float(np.quantile(own, OUTLIERS)) if len(own) * OUTLIERS >= 1 else -1.0 for own in found]
