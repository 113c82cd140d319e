"""Whether two clusterings of the same gold items differ by more than chance."""

from typing import NamedTuple

import numpy as np

from relstore.arrays import Ints
from relstore.evaluation.measures import MEASURES, scores

FOLDS = 10
MIN_COUPLES = 2 * FOLDS  # every measure counts pairs


class Difference(NamedTuple):
    mean: float  # the first clustering's score less the second's, over the folds
    p_value: float  # two-sided


def paired_test(label: Ints, first: Ints, second: Ints, couple: Ints) -> dict[str, Difference]:
    """For each measure, Student's paired t-test on the scores of both clusterings within each of 10 folds.

    Couples are numbered from 0, and there are at least MIN_COUPLES of them. They are dealt to the folds at random,
    and an item goes with its couple, since a representation may give all of a couple's items one cluster.
    """
    from scipy.stats import t

    fold = np.random.default_rng(0).permutation(couple.max() + 1)[couple] % FOLDS
    by_fold = [[scores(label[fold == n], cluster[fold == n]) for cluster in (first, second)] for n in range(FOLDS)]
    found = {}
    for measure in MEASURES:
        gaps = np.array([one[measure] - other[measure] for one, other in by_fold])
        error = max(gaps.std(ddof=1) / np.sqrt(FOLDS), 1e-12)
        found[measure] = Difference(float(gaps.mean()), float(2 * t.sf(abs(gaps.mean()) / error, FOLDS - 1)))
    return found
