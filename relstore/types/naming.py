"""From clusters to named types."""

import numpy as np

from relstore.arrays import Bools, Ints
from relstore.instances.selection import Stated, Strings
from relstore.matrices import tally
from relstore.memberships.base import UNASSIGNED, Clustering
from relstore.memberships.descriptions import describe
from relstore.types.typology import RelationType, Typed, assign, centres, closeness, reaches
from relstore.types.wordings import meaning_of

CORPUS_SHARE = 0.002  # of all related instances, that a meaning needs in order to be a type
LIFT = 2  # and some cluster must have it this many times as often as the corpus does,
CLUSTER_SHARE = 0.1  # or in this share of its instances
OWN_TYPE_SHARE = 0.01  # of all related instances: a rarer predicate joins the type that it implies, if there is one
NARROWER_FIT = 0.95


def by_predicates(
    clusters: Clustering, vectors: Ints, stated: Stated, earlier: dict[str, list[str]], most: int | None
) -> tuple[list[RelationType], Typed]:
    """Make a type of each frequent meaning that some cluster gathers.

    A cluster holds relations that stand in like contexts, opposites among them, so its name would not be true of all.
    `earlier` has the wordings of earlier types. Those stay while the corpus has them at all, so that their ids do not
    hang on the luck of one run.
    """
    texts, index = stated.predicate.texts, stated.predicate.index
    size = dict(zip(texts, np.bincount(index).tolist(), strict=True))
    lasting = [name for name, wordings in earlier.items() if not size.keys().isdisjoint(wordings)]
    names = _names(lasting + _salient(clusters.cluster, stated.predicate), size, set(lasting))[:most]
    owners = _owners(names)
    owner, flipped = np.array([owners.get(text, (UNASSIGNED, False))[:2] for text in texts], dtype=np.int64)[index].T
    backwards = stated.reversed ^ (flipped > 0)
    centroids = centres(vectors, owner, backwards, len(names))
    reach = reaches(closeness(centroids, vectors, owner, backwards), owner, len(names)) if names else []
    types = [
        RelationType(name, centroids[n], reach[n], {text: how[1:] for text, how in owners.items() if how[0] == n})
        for n, name in enumerate(names)
    ]
    return types, assign(types, vectors, stated)


def _salient(cluster: Ints, predicate: Strings) -> list[str]:
    """One predicate of each meaning that is frequent, and that some cluster gathers."""
    meanings = Strings.of(next(iter(meaning_of(text).same)) for text in predicate.texts)
    inside = cluster >= 0
    cluster, meaning = cluster[inside], meanings.index[predicate.index[inside]]
    if not len(cluster):
        return []
    counts, total = tally(cluster, meaning, (cluster.max() + 1, len(meanings.texts))).tocoo(), np.bincount(meaning)
    share, overall = counts.data / np.bincount(cluster)[counts.row], total[counts.col] / len(meaning)
    frequent = total[counts.col] >= max(CORPUS_SHARE * len(meaning), min(3, 1 + len(meaning) // 100))
    gathered = share >= np.minimum(LIFT * overall, CLUSTER_SHARE)
    return [meanings.texts[n] for n in np.unique(counts.col[frequent & gathered]).tolist()]


def _names(candidates: list[str], size: dict[str, int], lasting: set[str]) -> list[str]:
    """A name for each distinct meaning, largest first: its earlier name, or else its commonest predicate."""
    total: dict[str, int] = {}
    for meaning in map(meaning_of, candidates):
        name = min(meaning.same, key=lambda text: (text not in lasting, -size.get(text, 0), text))
        total[name] = sum(size.get(text, 0) for text in meaning.same)
    implying = {text for name in total for text in meaning_of(name).narrower} - lasting
    absorbed = {text for text in implying if size.get(text, 0) < OWN_TYPE_SHARE * sum(size.values())}
    # What an earlier type had absorbed stays with it.
    absorbed |= {text for name in lasting for text in meaning_of(name).narrower} - lasting
    return sorted(total.keys() - absorbed, key=lambda name: (-total[name], name))


def _owners(names: list[str]) -> dict[str, tuple[int, bool, float]]:
    """For each predicate: the place of its type, whether it reads backwards from the name, and how well it fits."""
    owners: dict[str, tuple[int, bool, float]] = {}
    for kind, fit in (("narrower", NARROWER_FIT), ("same", 1.0)):
        for place, name in enumerate(names):
            meaning = meaning_of(name)
            owners |= {text: (place, back != meaning.same[name], fit) for text, back in getattr(meaning, kind).items()}
    return owners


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
    types = list(map(RelationType, names, centroids, reaches(near, group, len(names)), strict=True))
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
