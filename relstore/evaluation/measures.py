"""How well clusters agree with gold labels. Every measure is a fraction, and higher is better."""

import numpy as np

from relstore.arrays import Floats, Ints

MEASURES = ("app", "precision", "recall", "f", "b3_precision", "b3_recall", "b3_f", "v_measure", "ari", "ami")
RANDOM_DRAWS = 20


def scores(label: Ints, cluster: Ints) -> dict[str, float]:
    """All of MEASURES, and `coverage`: the share of items that have a cluster.

    An item whose cluster is negative is unassigned. It is paired with no other, which costs recall, and it is no
    cluster for APP, which is a mean over clusters.
    """
    from sklearn import metrics

    assigned = cluster >= 0
    alone = np.where(assigned, cluster, -1 - np.arange(len(cluster)))
    table = metrics.cluster.contingency_matrix(label, alone, sparse=True).tocoo()
    cell = table.data.astype(np.float64)
    in_label, in_cluster = (np.bincount(side, cell).astype(np.float64) for side in (table.row, table.col))
    correct = np.bincount(table.col, _pairs(cell)).astype(np.float64)
    precision, recall = (_ratio(correct.sum(), float(_pairs(sizes).sum())) for sizes in (in_cluster, in_label))
    b3_precision, b3_recall = (
        (cell**2 / size).sum() / len(label) for size in (in_cluster[table.col], in_label[table.row])
    )
    real = slice(len(label) - assigned.sum(), None)
    return {
        "app": _adjusted_pairwise_precision(correct[real], in_cluster[real]),
        "precision": precision,
        "recall": recall,
        "f": _ratio(2 * precision * recall, precision + recall),
        "b3_precision": float(b3_precision),
        "b3_recall": float(b3_recall),
        "b3_f": _ratio(2 * b3_precision * b3_recall, b3_precision + b3_recall),
        "v_measure": float(metrics.v_measure_score(label, alone)),
        "ari": float(metrics.adjusted_rand_score(label, alone)),
        "ami": float(metrics.adjusted_mutual_info_score(label, alone)),
        "coverage": float(assigned.mean()),
    }


def _adjusted_pairwise_precision(correct_pairs: Floats, size: Floats) -> float:
    """Equation 3 of Gábor et al. 2016: the mean over clusters of (correct pairs / pairs) × (size − 1) / (size + 1)."""
    return _ratio((correct_pairs / np.maximum(_pairs(size), 1) * (size - 1) / (size + 1)).sum(), len(size))


def random_scores(label: Ints, item: Ints, k: int, seed: int = 0) -> dict[str, float]:
    """The mean scores when each item (a couple or an instance, from 0) falls in one of k clusters by chance."""
    random = np.random.default_rng(seed)
    draws = [scores(label, random.integers(k, size=int(item.max()) + 1)[item]) for _ in range(RANDOM_DRAWS)]
    return {measure: float(np.mean([draw[measure] for draw in draws])) for measure in MEASURES}


def _pairs(size: Floats) -> Floats:
    return size * (size - 1) / 2


def _ratio(part: float, whole: float) -> float:
    return float(part / whole) if whole else 0.0
