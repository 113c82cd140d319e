"""The five members. Each is fitted by scikit-learn, kept as plain arrays, and votes from those arrays."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from sklearn.ensemble import RandomForestClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from relstore.arrays import Floats, Ints, bounds_of
from relstore.models import Weights

TREES = 50
BLOCK = 512  # instances that are compared with all examples at a time


@dataclass(frozen=True)
class Member:
    """`fit` takes features, classes numbered from 0 with no gap, a weight for each example, a seed and a value."""

    parameter: str
    values: tuple[Any, ...]
    fit: Callable[[csr_array, Ints, Floats, int, Any], Weights]
    scores: Callable[[Mapping[str, np.ndarray], csr_array], Floats]


def _fit_svm(features: csr_array, target: Ints, weight: Floats, seed: int, cost: float) -> Weights:
    svm = LinearSVC(C=cost, tol=0.01, random_state=seed).fit(features, target, weight)
    sides = np.array([[-1], [1]]) if len(svm.classes_) == 2 else 1
    return {"slopes": (sides * svm.coef_).T, "bias": (sides * svm.intercept_[:, None]).ravel()}


def _fit_bayes(features: csr_array, target: Ints, weight: Floats, seed: int, alpha: float) -> Weights:
    bayes = MultinomialNB(alpha=alpha).fit(features, target, weight)
    return {"slopes": bayes.feature_log_prob_.T, "bias": bayes.class_log_prior_}


def _linear_scores(weights: Mapping[str, np.ndarray], features: csr_array) -> Floats:
    return features @ weights["slopes"] + weights["bias"]


def _fit_tree(features: csr_array, target: Ints, weight: Floats, seed: int, leaf: int) -> Weights:
    return _tree_arrays(
        [DecisionTreeClassifier(min_samples_leaf=leaf, random_state=seed).fit(features, target, weight)]
    )


def _fit_forest(features: csr_array, target: Ints, weight: Floats, seed: int, leaf: int) -> Weights:
    forest = RandomForestClassifier(TREES, min_samples_leaf=leaf, random_state=seed)
    return _tree_arrays(forest.fit(features, target, weight).estimators_)


def _tree_arrays(estimators: list[Any]) -> Weights:
    """All nodes end to end. Features are 0 or 1, so a node needs no threshold. A leaf's feature is negative."""
    trees = [estimator.tree_ for estimator in estimators]
    roots = bounds_of([tree.node_count for tree in trees])[:-1]
    children = [
        np.stack([t.children_left, t.children_right], axis=1) + root for t, root in zip(trees, roots, strict=True)
    ]
    return {
        "roots": roots,
        "children": np.concatenate(children),
        "feature": np.concatenate([tree.feature for tree in trees]),
        "shares": np.concatenate([tree.value[:, 0] for tree in trees]),
    }


def _tree_scores(weights: Mapping[str, np.ndarray], features: csr_array) -> Floats:
    present, count = features.astype(bool).toarray(), len(weights["roots"])
    node: Ints = np.tile(weights["roots"], len(present))
    moving: Ints = np.arange(len(node))
    while len(moving):
        at = node[moving]
        feature = weights["feature"][at]
        inner = feature >= 0
        moving, at, feature = moving[inner], at[inner], feature[inner]
        side = present[moving // count, feature]
        node[moving] = weights["children"][at, side.astype(np.intp)]
    return weights["shares"][node].reshape(len(present), count, -1).sum(axis=1)


def _fit_neighbours(features: csr_array, target: Ints, weight: Floats, seed: int, count: int) -> Weights:
    return {
        "columns": features.indices,
        "bounds": features.indptr,
        "target": target,
        "weight": weight,
        "count": np.array(count),
    }


def _neighbour_scores(weights: Mapping[str, np.ndarray], features: csr_array) -> Floats:
    """The nearest examples by cosine vote, each with its class's weight."""
    target, sizes = weights["target"], np.diff(weights["bounds"])
    values = np.repeat(sizes.clip(1) ** -0.5, sizes)
    examples = csr_array((values, weights["columns"], weights["bounds"]), shape=(len(target), features.shape[1]))
    nearness = (features @ examples.T).toarray()
    count = min(int(weights["count"]), len(target))
    nearest = np.argpartition(-nearness, count - 1, axis=1)[:, :count]
    votes = np.zeros((len(nearest), target.max() + 1))
    rows = np.arange(len(nearest))[:, None]
    np.add.at(votes, (rows, target[nearest]), weights["weight"][nearest] * nearness[rows, nearest])
    return votes


MEMBERS = {
    "SVM": Member("C", (0.01, 0.03, 0.1), _fit_svm, _linear_scores),
    "DT": Member("leaf", (1, 4), _fit_tree, _tree_scores),
    "RF": Member("leaf", (1, 2), _fit_forest, _tree_scores),
    "MNB": Member("alpha", (0.1, 0.3, 1.0), _fit_bayes, _linear_scores),
    "kNN": Member("neighbours", (5, 15), _fit_neighbours, _neighbour_scores),
}


def fit(name: str, features: csr_array, target: Ints, columns: Ints, balance: float, value: Any, seed: int) -> Weights:
    """Fit a member on some columns. A class weighs its count to the power of minus `balance`."""
    classes, numbered, counts = np.unique(target, return_inverse=True, return_counts=True)
    weight = counts[numbered] ** -balance
    fitted = (
        MEMBERS[name].fit(features[:, columns], numbered, weight / weight.mean(), seed, value)
        if len(classes) > 1
        else {}
    )
    return fitted | {"classes": classes, "selected": columns}


def vote(name: str, weights: Mapping[str, np.ndarray], features: csr_array) -> Ints:
    """The class that a fitted member gives each row."""
    selected, best = features[:, weights["selected"]], np.zeros(features.shape[0], dtype=np.int64)
    for first in range(0, len(best) if len(weights["classes"]) > 1 else 0, BLOCK):
        best[first : first + BLOCK] = MEMBERS[name].scores(weights, selected[first : first + BLOCK]).argmax(axis=1)
    return weights["classes"][best]
