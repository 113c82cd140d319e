"""Each cluster's descriptive and discriminating patterns, whatever representation made the clusters."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from relstore.arrays import Floats, Ints
from relstore.matrices import tally
from relstore.patterns.miner import Limits, mine, occurrences

Kind = Literal["descriptive", "discriminating"]
MAX_LENGTH = 6
CANDIDATES = 20  # patterns looked at for each one that is listed
SAME_INSTANCES = 0.8  # a pattern and one inside it say the same if it has this share of the other's instances
ARTICLES = frozenset({"a", "an", "the"})


class Description(NamedTuple):
    cluster: int
    kind: Kind
    rank: int  # from 1, within the cluster and the kind
    pattern: str
    coverage: float  # the share of the cluster's instances that hold the pattern
    precision: float  # the share of the clustered instances with the pattern that are in the cluster


def describe(sequences: Sequence[str], sequence: Ints, cluster: Ints, top: int = 10) -> list[Description]:
    """The `top` patterns of both kinds for each cluster.

    Instance i has the words sequences[sequence[i]], and is in cluster[i], or in none if that is negative.
    Descriptive patterns are those that most of a cluster's instances hold. Discriminating ones are both common in it
    and rare outside it: they rank by coverage × log(coverage / coverage in the other clusters).
    """
    assigned = cluster >= 0
    used, column, weight = np.unique(sequence[assigned], return_inverse=True, return_counts=True)
    numbers, row, size = np.unique(cluster[assigned], return_inverse=True, return_counts=True)
    if not len(numbers):
        return []
    texts = [sequences[i] for i in used.tolist()]
    min_support = int(np.clip(size.min() // 20, 1 if len(row) < 1000 else 2, 20))
    patterns = [text for text in mine(texts, Limits(min_support, 1, MAX_LENGTH), weight).text if _says_something(text)]
    inside = tally(row, column, (len(numbers), len(used))) @ occurrences(texts, patterns).sign()
    inside.sort_indices()
    total = inside.sum(axis=0)
    found = []
    for place, number in enumerate(numbers.tolist()):
        cells = slice(*inside.indptr[place : place + 2])
        held, count = inside.indices[cells], inside.data[cells].astype(np.float64)
        coverage, precision = count / size[place], count / total[held]
        elsewhere = (total[held] - count + 0.5) / (len(row) - size[place] + 0.5) if len(numbers) > 1 else 1 / len(row)
        scores: dict[Kind, Floats] = {
            "descriptive": coverage,
            "discriminating": coverage * np.log(coverage / elsewhere),
        }
        for kind, score in scores.items():
            best = np.argsort(-score, kind="stable")[: min(top * CANDIDATES, (score > 0).sum())]
            for rank, i in enumerate(best[_varied([patterns[j] for j in held[best]], count[best], top)], 1):
                found.append(
                    Description(number, kind, rank, patterns[held[i]], float(coverage[i]), float(precision[i]))
                )
    return found


def _says_something(pattern: str) -> bool:
    return any(word not in ARTICLES and any(map(str.isalpha, word)) for word in pattern.split(" "))


def _varied(ranked: list[str], count: Floats, top: int) -> list[int]:
    """The first patterns that do not repeat one another. A pattern gives way to a longer one that says the same."""
    padded = [f" {pattern} " for pattern in ranked]
    chosen: list[int] = []
    for short, text in enumerate(padded):
        same = np.flatnonzero(count >= SAME_INSTANCES * count[short]).tolist()
        longest = max((i for i in same if text in padded[i]), key=lambda i: padded[i].count(" "))
        if longest not in chosen:
            chosen.append(longest)
        if len(chosen) == top:
            break
    return chosen
