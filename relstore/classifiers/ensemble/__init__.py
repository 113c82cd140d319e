"""`ensemble`: the NTNU system of Barik, Sikdar and Gambäck (2018). Five classifiers vote on parsed features."""

import json
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array
from sklearn.metrics import precision_recall_fscore_support

from relstore.arrays import Floats, Ints, bounds_of
from relstore.classifiers.base import Examples, Trainable, prefixed, within
from relstore.classifiers.ensemble import members, wordnet
from relstore.classifiers.ensemble.features import features
from relstore.classifiers.ensemble.search import best_subset, ranking, search, tally
from relstore.classifiers.kinds import Settings
from relstore.classifiers.scoring import macro_f1
from relstore.errors import RelstoreError
from relstore.models import Weights
from relstore.text.spans import Instances

FOLDS = 5
MAX_SEARCHED = 9000  # examples. The grid is searched on a sample of a larger set's papers.


class Ensemble(Trainable):
    threshold = 0.5

    @classmethod
    def train(cls, examples: Examples, settings: Settings) -> Self:
        wordnet.folder()
        found = features(examples.instances)
        counts = Counter(feature for own in found for feature in own)
        vocabulary = sorted(feature for feature, count in counts.items() if count > 1 or len(found) < 100)
        matrix = _matrix(found, {feature: column for column, feature in enumerate(vocabulary)})
        weights = {"vocabulary": _packed(vocabulary), "classes": np.array(len(examples.classes))}
        related, complete = examples.related, examples.complete
        weights |= prefixed("label", _train(matrix[related], examples[related], False, settings.seed))
        if complete.any():
            weights |= prefixed("detect", _train(matrix[complete], examples[complete], True, settings.seed))
        return cls(weights)

    def label(self, instances: Instances) -> Floats:
        return self._shares("label", instances, int(self.weights["classes"]))

    def detect(self, instances: Instances) -> Floats:
        return self._shares("detect", instances, 2)[:, 1]

    def report(self) -> list[dict[str, Any]]:
        return [row for name, array in self.weights.items() if name.endswith("/table") for row in _unpacked(array)]

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {feature: column for column, feature in enumerate(_unpacked(self.weights["vocabulary"]))}

    def _shares(self, task: str, instances: Instances, classes: int) -> Floats:
        matrix, weights = _matrix(features(instances), self._columns), within(task, self.weights)
        return tally([members.vote(name, within(name, weights), matrix) for name in weights["voters"]], classes)


def _train(matrix: csr_array, examples: Examples, detecting: bool, seed: int) -> Weights:
    """The voters for one task, and the table of how each did."""
    target = examples.related.astype(np.int64) if detecting else examples.target
    classes = 2 if detecting else len(examples.classes)
    searched = examples.folds(-(-len(examples) // MAX_SEARCHED), seed + 1) == 0
    sample, answers = examples[searched], target[searched]
    folds = sample.folds(FOLDS, seed)
    if len(np.unique(folds)) < 2:
        raise RelstoreError("The ensemble cross-validates by paper, so it needs examples from two papers at least.")

    def merit(votes: Ints) -> float:
        if detecting:
            return 2 * int((votes & answers).sum()) / max(int(votes.sum() + answers.sum()), 1)
        return macro_f1(answers, votes, examples.classes.label)

    votes = search(matrix[searched], answers, folds, merit, seed)
    voters = best_subset(votes, classes, merit)
    rows: list[tuple[str, int | None, str, Ints]]
    rows = [(choice.name, choice.cut, str(choice), vote) for choice, vote in votes.items()]
    for name, subset in (("Ensemble-all", tuple(votes)), ("Ensemble-best", voters)):
        together = tally([votes[choice] for choice in subset], classes).argmax(axis=1)
        rows.append((name, None, "+".join(choice.name for choice in subset), together))
    table = [
        {"task": "related" if detecting else "label", "corpus": source, "classifier": name, "features": cut}
        | _measures(answers[sample.source == source], vote[sample.source == source], detecting)
        | {"settings": chosen}
        for source in np.unique(sample.source).tolist()
        for name, cut, chosen, vote in rows
    ]
    weights = {"voters": np.array([choice.name for choice in voters]), "table": _packed(table)}
    order = ranking(matrix, target)
    for choice in voters:
        weights |= prefixed(choice.name, choice.fit(matrix, target, order, seed))
    return weights


def _measures(answers: Ints, votes: Ints, detecting: bool) -> dict[str, float]:
    average = "binary" if detecting else "weighted"
    values = precision_recall_fscore_support(answers, votes, average=average, zero_division=0)[:3]
    return {name: round(float(value), 3) for name, value in zip(("precision", "recall", "f1"), values, strict=True)}


def _matrix(found: list[set[str]], columns: Mapping[str, int]) -> csr_array:
    rows = [sorted(columns[feature] for feature in own if feature in columns) for own in found]
    indices = np.array([column for row in rows for column in row], dtype=np.int32)
    bounds = bounds_of([len(row) for row in rows]).astype(np.int32)
    return csr_array((np.ones(len(indices)), indices, bounds), shape=(len(rows), len(columns)))


def _packed(value: object) -> np.ndarray:
    return np.frombuffer(json.dumps(value).encode(), dtype=np.uint8)


def _unpacked(array: np.ndarray) -> Any:
    return json.loads(array.tobytes())
