"""What every classifier takes and gives. A new kind is a subclass of `Trainable` and a line in `kinds.py`."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from relstore.arrays import Bools, Floats, Ints
from relstore.classifiers.kinds import Settings
from relstore.models import Weights
from relstore.text.spans import Instances

UNRELATED = -1


@dataclass(frozen=True)
class Classes:
    """Labels with directions. A label has two classes, head on the left and head on the right, unless symmetric."""

    labels: tuple[str, ...]
    symmetric: frozenset[str] = frozenset()

    def __len__(self) -> int:
        return len(self.label)

    @cached_property
    def label(self) -> Ints:
        """The label of each class, as an index into `labels`."""
        return np.repeat(np.arange(len(self.labels)), [1 if name in self.symmetric else 2 for name in self.labels])

    @cached_property
    def reversed(self) -> Bools:
        """Whether each class has the right mention as its head."""
        return np.diff(self.label, prepend=-1) == 0

    def of(self, label: Ints, backwards: Bools) -> Ints:
        """The class of each label and direction."""
        return np.where(backwards, np.searchsorted(self.label, label, "right") - 1, np.searchsorted(self.label, label))


@dataclass(frozen=True)
class Examples:
    """Instances to learn from. A couple with several labels stands once for each."""

    instances: Instances
    classes: Classes
    target: Ints  # a class, or UNRELATED
    source: Ints  # which corpus each comes from: corpora differ in how common each label is
    complete: Bools  # whether each comes from a corpus that also shows unrelated couples

    def __len__(self) -> int:
        return len(self.target)

    def __getitem__(self, chosen: Ints | Bools) -> Self:
        arrays = {name: getattr(self, name)[chosen] for name in ("instances", "target", "source", "complete")}
        return replace(self, **arrays)

    @property
    def related(self) -> Bools:
        return self.target != UNRELATED

    @property
    def paper(self) -> Ints:
        return self.instances.mentions.text[self.instances.left]

    def log_priors(self) -> Floats:
        """For each example and class, the log of how common the class's label is in the example's corpus.

        Adding part of this to a model's scores while it learns, and not later, makes it fairer to rare labels.
        """
        counts = np.ones((self.source.max() + 1, len(self.classes.labels)), dtype=np.float32)
        np.add.at(counts, (self.source[self.related], self.classes.label[self.target[self.related]]), 1)
        return np.log(counts / counts.sum(axis=1, keepdims=True))[:, self.classes.label][self.source]

    def folds(self, count: int, seed: int = 0) -> Ints:
        """A fold for each example, such that a paper's examples stay together."""
        papers, paper = np.unique(self.paper, return_inverse=True)
        return np.random.default_rng(seed).permutation(len(papers))[paper] % count


class Classifier(ABC):
    """A trained model. Everything that it has learnt is in `weights`."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights

    @abstractmethod
    def label(self, instances: Instances) -> Floats:
        """The probability of each class (a column) for each instance (a row), given that it is related."""

    @abstractmethod
    def detect(self, instances: Instances) -> Floats:
        """The probability that each instance is related. Asked only of a model that saw unrelated examples."""

    @property
    @abstractmethod
    def threshold(self) -> float:
        """The probability from which an instance counts as related."""


class Trainable(Classifier):
    """A kind of model that users train."""

    reads: tuple[str, ...] = ("seed", "from_types")  # the settings that are stored with it
    folds = 0  # how many folds of cross-validation `train` runs unless told otherwise

    @classmethod
    @abstractmethod
    def train(cls, examples: Examples, settings: Settings) -> Self:
        """Learn from examples of at least two labels, or of one label and unrelated couples."""

    def report(self) -> list[dict[str, Any]]:
        """A table of what training found, if it has one to show. A column `corpus` holds an example's `source`."""
        return []


def softmax(scores: Floats) -> Floats:
    """Each row of scores as probabilities. (Importing scipy's would slow the start of `run`.)"""
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def prefixed(part: str, weights: Weights) -> Weights:
    """The weights of one part of a model, named so that they can stand beside the other parts'."""
    return {f"{part}/{name}": array for name, array in weights.items()}


def within(part: str, weights: Weights) -> Weights:
    """Undo `prefixed`."""
    return {name.removeprefix(f"{part}/"): array for name, array in weights.items() if name.startswith(f"{part}/")}
