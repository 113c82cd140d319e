"""From a classifier's probabilities to relations."""

from dataclasses import dataclass

import numpy as np

from relstore.arrays import Floats, Ints
from relstore.classifiers.base import Classes, Classifier, Examples
from relstore.text.spans import Instances

SHARING_BY_CHANCE = 0.02


@dataclass(frozen=True)
class Predictions:
    head: Ints  # an index into the mentions
    tail: Ints
    label: Ints  # an index into the labels
    confidence: Floats


def mentions_are_exclusive(examples: Examples) -> bool:
    """Whether the annotation puts a mention in one relation at most, as Task 7's does, on enough evidence."""
    related = examples.instances[examples.related & examples.complete]
    ends = np.concatenate([related.left, related.right])
    return len(related) >= 100 and 1 - len(np.unique(ends)) / len(ends) < SHARING_BY_CHANCE


def label_given(classifier: Classifier, classes: Classes, instances: Instances) -> Predictions:
    """The likeliest label and direction for each instance."""
    probabilities = classifier.label(instances) if len(instances) else np.zeros((0, len(classes)))
    return oriented(instances, classes, probabilities.argmax(axis=1), probabilities.max(axis=1))


def oriented(instances: Instances, classes: Classes, chosen: Ints, confidence: Floats) -> Predictions:
    """One class for each instance, as a head, a tail and a label."""
    head = np.where(classes.reversed[chosen], instances.right, instances.left)
    tail = np.where(classes.reversed[chosen], instances.left, instances.right)
    return Predictions(head, tail, classes.label[chosen], confidence)


def label_related(classifier: Classifier, classes: Classes, instances: Instances, exclusive: bool) -> Predictions:
    """Decide which instances are related, and label those. The confidence covers both decisions."""
    related = classifier.detect(instances) if len(instances) else np.zeros(0)
    chosen = np.flatnonzero(related >= classifier.threshold)
    if exclusive:
        chosen = chosen[_matching(instances[chosen], related[chosen])]
    labelled = label_given(classifier, classes, instances[chosen])
    return Predictions(labelled.head, labelled.tail, labelled.label, labelled.confidence * related[chosen])


def _matching(instances: Instances, strength: Floats) -> Ints:
    """The instances that are left when each mention goes to its strongest instance that is still possible."""
    taken: set[int] = set()
    kept = []
    left, right = instances.left.tolist(), instances.right.tolist()
    for instance in np.argsort(-strength, kind="stable").tolist():
        if left[instance] not in taken and right[instance] not in taken:
            taken.update((left[instance], right[instance]))
            kept.append(instance)
    return np.sort(np.array(kept, dtype=np.int64))
