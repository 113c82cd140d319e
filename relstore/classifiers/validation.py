"""Check that examples can be learnt from, and cross-validate a kind of model on them by paper."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from relstore.classifiers.base import Classes, Classifier, Examples, Trainable
from relstore.classifiers.decisions import Predictions, label_given, label_related, mentions_are_exclusive, oriented
from relstore.classifiers.kinds import Settings
from relstore.classifiers.scoring import Relation, Report, score
from relstore.errors import RelstoreError
from relstore.progress import log

MAX_LABELS = 200
FEW = 10  # examples of a label
Trial = tuple[int, str]  # a source, and which of its couples are predicted: "given" or "all"


def check(examples: Examples) -> None:
    """Refuse examples from which nothing can be learnt, and warn of labels with few."""
    labels = examples.classes.labels
    if not examples.related.any():
        raise RelstoreError(
            "There are no labelled couples to learn from. Add papers whose relations have labels, "
            "or learn the corpus's discovered types with --from-types."
        )
    if unknown := sorted(examples.classes.symmetric - set(labels)):
        raise RelstoreError(
            f"--symmetric names {unknown[0]!r}, which no couple has. The labels are: {', '.join(labels)}."
        )
    if len(labels) == 1 and examples.related.all():
        raise RelstoreError(
            f"Every couple has the label {labels[0]!r}, so there is nothing to tell apart. Add couples with another "
            "label, or a corpus that is not --partial and has mentions that are not related."
        )
    if len(labels) > MAX_LABELS:
        raise RelstoreError(f"There are {len(labels):,} labels, over the limit of {MAX_LABELS}. Merge some of them.")
    counts = Counter(labels[label] for label in examples.classes.label[examples.target[examples.related]])
    if few := [f"{label} ({counts[label]})" for label in labels if counts[label] < FEW]:
        log.warning("These labels have few examples, and will seldom be predicted well: %s.", ", ".join(few))


def cross_validate(kind: type[Trainable], examples: Examples, settings: Settings, folds: int) -> dict[Trial, Report]:
    """Score each paper by a model that has not seen it. The result is empty where there are too few papers."""
    fold = examples.folds(folds, settings.seed)
    if len(np.unique(fold[examples.related])) < 2:
        return {}
    predicted: dict[Trial, list[Relation]] = {}
    exclusive = mentions_are_exclusive(examples)
    for number in np.unique(fold):
        known = examples[fold != number]
        model, detects = kind.train(known, settings), bool(known.complete.any())
        for trial, relations in _trials(model, examples[fold == number], exclusive, detects):
            predicted.setdefault(trial, []).extend(relations)
    return {
        trial: _report(examples, trial[0], predicted[trial])
        for trial in sorted(predicted, key=lambda t: (t[0], t[1] == "all"))
    }


def evaluate(model: Classifier, examples: Examples, exclusive: bool, detects: bool = True) -> dict[Trial, Report]:
    """Score a model on examples that have its classes."""
    return {trial: _report(examples, trial[0], found) for trial, found in _trials(model, examples, exclusive, detects)}


def _trials(
    model: Classifier, examples: Examples, exclusive: bool, detects: bool = True
) -> Iterator[tuple[Trial, list[Relation]]]:
    """A model's predictions for each source: of its related couples, and of all where it shows unrelated ones."""
    classes = examples.classes
    for source in np.unique(examples.source).tolist():
        own = examples[examples.source == source]
        yield (source, "given"), _relations(label_given(model, classes, own.instances[own.related]), classes)
        if detects and own.complete.any():
            yield (source, "all"), _relations(label_related(model, classes, own.instances, exclusive), classes)


def _report(examples: Examples, source: int, predicted: list[Relation]) -> Report:
    own = examples[(examples.source == source) & examples.related]
    gold = oriented(own.instances, own.classes, own.target, np.ones(len(own)))
    return score(_relations(gold, own.classes), predicted, own.classes.symmetric)


def _relations(found: Predictions, classes: Classes) -> list[Relation]:
    rows = zip(found.head.tolist(), found.tail.tolist(), found.label.tolist(), strict=True)
    return [Relation(None, head, tail, classes.labels[label]) for head, tail, label in rows]
