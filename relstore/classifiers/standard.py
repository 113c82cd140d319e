"""`standard`: the shipped classifier for the six labels of SemEval-2018 Task 7. `training/standard.py` makes it.

It puts small word vectors into fixed slots around the two mentions and reads them with two hidden layers. All its
numbers are whole and small enough for float32 to add exactly, so an instance gets the same answer in any batch.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from relstore.arrays import Bools, Floats, Ints
from relstore.classifiers.base import Classes, Classifier, softmax
from relstore.classifiers.stretches import Parts, Stretch, layout_traits, means
from relstore.models import Weights, load
from relstore.text.encoder import trait_rows
from relstore.text.pieces import shared_pieces
from relstore.text.remembered import Remembered
from relstore.text.spans import Instances

NAME = "standard"
LABELS = ("COMPARE", "MODEL-FEATURE", "PART_WHOLE", "RESULT", "TOPIC", "USAGE")
CLASSES = Classes(LABELS, frozenset({"COMPARE"}))
STEPS = 32  # vectors and states are multiples of 1/32, and are held as whole numbers
BLOCK = 512  # instances that go through all layers together, so that they stay in the processor's cache


def label(instances: Instances) -> tuple[Ints, Bools, Floats]:
    """For each related instance: an index into LABELS, whether its right mention is the head, and a confidence."""
    probabilities = shipped().label(instances)
    best = probabilities.argmax(axis=1)
    return CLASSES.label[best], CLASSES.reversed[best], probabilities.max(axis=1)


@cache
def shipped() -> Standard:
    return Standard(load(NAME))


def slots(parts: Parts) -> tuple[Ints, list[Stretch]]:
    """The form in each single slot (-1 for none), and the stretches whose mean vectors fill the other slots."""
    places = [
        (parts.before, (-3, -2, -1)),
        (parts.left, (-1,)),
        (parts.between, (0, 1, 2, -3, -2, -1)),
        (parts.right, (-1,)),
        (parts.after, (0, 1)),
    ]
    singles = np.stack([part.form_at(place, parts.form) for part, some in places for place in some], axis=1)
    return singles, [parts.left, parts.between, parts.right, parts.before.tail(8)]


def trait_columns(instances: Instances) -> Ints:
    """Each layout trait as a place in one table for all of them."""
    traits = layout_traits(instances)
    return traits + 8 * np.arange(traits.shape[1])


class Standard(Classifier):
    threshold = 0.25

    def __init__(self, weights: Weights) -> None:
        super().__init__(weights)
        self._pieces, self._traits = (weights[name].astype(np.float32) for name in ("pieces", "traits"))
        self._forms = Remembered(self._vectors)

    def label(self, instances: Instances) -> Floats:
        return softmax(self._scores(instances)[:, 1:])

    def detect(self, instances: Instances) -> Floats:
        return softmax(self._scores(instances)[:, :1] * np.array([0, 1]))[:, 1]

    def _scores(self, instances: Instances) -> Floats:
        """The log-odds that each instance is related, then its score for each class."""
        weights = self.weights
        scores = np.empty((len(instances), 1 + len(CLASSES)), dtype=np.float32)
        if not len(instances):
            return scores
        parts, traits = Parts.of(instances), trait_columns(instances)
        vectors = np.pad(self._forms(instances.tokens.forms), ((0, 1), (0, 0)))  # the last is for an empty slot
        singles, stretches = slots(parts)
        pooled = np.hstack([np.rint(means(vectors, parts.form, part.first, part.stop)) for part in stretches])
        flags = np.zeros((len(instances), len(weights["by_trait"])), dtype=np.float32)
        np.put_along_axis(flags, traits, STEPS, axis=1)
        for first in range(0, len(instances), BLOCK):
            block = slice(first, first + BLOCK)
            words = vectors.take(singles[block], axis=0)
            hidden = words.reshape(len(words), -1) @ weights["by_single"]
            hidden += pooled[block] @ weights["by_stretch"]
            hidden += flags[block] @ weights["by_trait"]
            hidden = _rectified(_rectified(hidden) @ weights["second"] + STEPS * weights["second_bias"])
            scores[block] = hidden @ weights["output"]
        return scores / STEPS + weights["output_bias"]

    def _vectors(self, forms: Sequence[str]) -> Floats:
        pieces, bounds = shared_pieces().split(forms)
        vectors = np.rint(means(self._pieces, pieces, bounds[:-1], bounds[1:]))
        for rows in trait_rows(forms, len(self._traits)).T:
            vectors += self._traits[rows]
        return vectors


def _rectified(states: Floats) -> Floats:
    return np.rint(np.maximum(states, 0, out=states), out=states)
