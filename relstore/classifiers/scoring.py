"""The measures of SemEval-2018 Task 7, for any labels."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from relstore.arrays import Ints

NONE = "(none)"
WRONG_WAY = "(wrong direction)"


class Relation(NamedTuple):
    paper: Hashable
    head: str | int
    tail: str | int
    label: str


@dataclass(frozen=True)
class Score:
    precision: float
    recall: float
    gold: int
    predicted: int

    @classmethod
    def of(cls, right: int, gold: int, predicted: int) -> Score:
        return cls(right / max(predicted, 1), right / max(gold, 1), gold, predicted)

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


@dataclass(frozen=True)
class Report:
    macro: Score  # the official measure: F1 of the mean precision and the mean recall over the gold labels
    micro: Score
    extraction: Score  # whether a couple is related at all, whatever its label and direction
    labels: dict[str, Score]
    confusion: Counter[tuple[str, str]]  # gold label or NONE, then predicted label, NONE or WRONG_WAY

    def summary(self) -> dict[str, float]:
        return {f"{name}_f1": round(getattr(self, name).f1, 4) for name in ("macro", "micro", "extraction")}

    def rows(self) -> list[dict[str, Any]]:
        scores: list[tuple[str, str | None, Score]]
        scores = [(name, None, getattr(self, name)) for name in ("macro", "micro", "extraction")]
        scores += [("label", label, each) for label, each in self.labels.items()]
        return [
            {"measure": measure, "label": label}
            | {name: round(getattr(each, name), 4) for name in ("precision", "recall", "f1", "gold", "predicted")}
            for measure, label, each in scores
        ]

    def confusion_rows(self) -> list[dict[str, Any]]:
        golds, answers = [*self.labels, NONE], [*self.labels, WRONG_WAY, NONE]
        return [{"(gold)": gold} | {answer: self.confusion[gold, answer] for answer in answers} for gold in golds]


def score(gold: Iterable[Relation], predicted: Iterable[Relation], symmetric: Collection[str] = ()) -> Report:
    """Compare two sets of relations. The right label in the wrong direction is wrong, unless it is symmetric."""
    wanted, said = _canonical(gold, symmetric), _canonical(predicted, symmetric)
    golds, predictions, rights = (Counter(r.label for r in rows) for rows in (wanted, said, wanted & said))
    labels = {label: Score.of(rights[label], golds[label], predictions[label]) for label in sorted(golds | predictions)}
    couples, found = set(map(_couple, wanted)), set(map(_couple, said))
    return Report(
        macro=_mean(labels.values()),
        micro=Score.of(rights.total(), len(wanted), len(said)),
        extraction=Score.of(len(couples & found), len(couples), len(found)),
        labels=labels,
        confusion=_confusion(wanted, said),
    )


def macro_f1(gold: Ints, predicted: Ints, label: Ints) -> float:
    """The official measure for one class for each couple. `label` gives each class's label."""
    golds, predictions, rights = (
        Counter(label[classes].tolist()) for classes in (gold, predicted, gold[gold == predicted])
    )
    return _mean([Score.of(rights[name], golds[name], predictions[name]) for name in golds]).f1


def _mean(scores: Collection[Score]) -> Score:
    """The mean precision and recall over the labels that have gold relations."""
    scored = [each for each in scores if each.gold]
    precision = sum(each.precision for each in scored) / max(len(scored), 1)
    recall = sum(each.recall for each in scored) / max(len(scored), 1)
    return Score(precision, recall, sum(each.gold for each in scores), sum(each.predicted for each in scores))


def _canonical(relations: Iterable[Relation], symmetric: Collection[str]) -> set[Relation]:
    return {
        r._replace(head=r.tail, tail=r.head) if r.label in symmetric and str(r.head) > str(r.tail) else r
        for r in relations
    }


def _couple(relation: Relation) -> Hashable:
    return relation.paper, frozenset((relation.head, relation.tail))


def _confusion(wanted: set[Relation], said: set[Relation]) -> Counter[tuple[str, str]]:
    answers = {_couple(relation): relation.label for relation in sorted(said, key=lambda relation: relation.label)}
    cells: Counter[tuple[str, str]] = Counter()
    for relation in wanted:
        answer = answers.get(_couple(relation), NONE)
        wrong = WRONG_WAY if answer == relation.label else answer
        cells[relation.label, relation.label if relation in said else wrong] += 1
    couples = set(map(_couple, wanted))
    cells.update((NONE, relation.label) for relation in said if _couple(relation) not in couples)
    return cells
