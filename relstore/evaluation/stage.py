"""Evaluation: score a stored run against its corpus's gold labels, and test it against another run."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from relstore.arrays import Ints
from relstore.errors import RelstoreError
from relstore.evaluation.measures import random_scores, scores
from relstore.evaluation.significance import FOLDS, MIN_COUPLES, Difference, paired_test
from relstore.memberships.base import UNASSIGNED
from relstore.memberships.runs import find_run
from relstore.patterns.counts import couple_numbers
from relstore.store.corpus import Corpus
from relstore.store.queries import query
from relstore.store.rows import copy_in, select_columns

RANDOM = "random_"  # starts the stored name of the baseline's score


@dataclass(frozen=True)
class Classes:
    """What counts as one gold class: a label, or a label in one direction."""

    directed: bool = False
    symmetric: Collection[str] = ()  # labels that have no direction

    @property
    def prefix(self) -> str:
        return "directed_" if self.directed else ""


LABELS = Classes()


@dataclass(frozen=True)
class Gold:
    """The instances that have one label. Classes and couples are numbered from 0."""

    label: Ints
    couple: Ints
    cluster: Ints
    ambiguous: int  # instances left out for having several labels


@dataclass(frozen=True)
class Evaluation:
    run: int
    instances: int
    ambiguous: int
    scores: dict[str, float]
    random: dict[str, float]
    differences: dict[str, Difference]  # from another run, if one was named


def evaluate(
    corpus: Corpus,
    run: int | None = None,
    against: int | None = None,
    directed: bool = False,
    symmetric: Collection[str] = (),
) -> Evaluation:
    """Score a run, by default the corpus's latest, and test it against another if one is named.

    The results are stored in place of any earlier ones.
    """
    if symmetric and not directed:
        raise RelstoreError("--symmetric needs --directed: without it, no label has a direction.")
    classes = Classes(directed, symmetric)
    with corpus.writing():
        run, k = find_run(corpus, run)
        gold = read_gold(corpus, run, classes)
        found, chance = scores(gold.label, gold.cluster), random_scores(gold.label, gold.couple, k)
        named = {classes.prefix + name: value for name, value in found.items()}
        named |= {RANDOM + classes.prefix + name: value for name, value in chance.items()}
        corpus.db.execute(query("evaluations.forget_scores"), [run, list(named)])
        copy_in(corpus.db, "evaluation", {"run_id": repeat(run), "measure": named, "value": named.values()})
        differences = {} if against is None else compare(corpus, run, against, classes)
    return Evaluation(run, len(gold.label), gold.ambiguous, found, chance, differences)


def compare(corpus: Corpus, run: int, other: int, classes: Classes = LABELS) -> dict[str, Difference]:
    """Test each measure of a run against another run of the corpus, and store the result."""
    with corpus.writing():
        first, second = (read_gold(corpus, find_run(corpus, each)[0], classes) for each in (run, other))
        if (couples := first.couple.max() + 1) < MIN_COUPLES:
            raise RelstoreError(
                f"A test over {FOLDS} folds needs at least {MIN_COUPLES} labelled couples, "
                f"and the corpus {corpus.name!r} has {couples}."
            )
        found = paired_test(first.label, first.cluster, second.cluster, first.couple)
        names = [classes.prefix + name for name in found]
        differences, p_values = zip(*found.values(), strict=True)
        corpus.db.execute(query("evaluations.forget_comparison"), [run, other, names])
        keys = {"run_id": repeat(run), "other_run_id": repeat(other), "measure": names}
        copy_in(corpus.db, "comparison", {**keys, "difference": differences, "p_value": p_values})
    return found


def read_gold(corpus: Corpus, run: int | None, classes: Classes = LABELS) -> Gold:
    """The corpus's labelled instances, with their clusters in a run."""
    columns = select_columns(corpus.db, query("evaluations.gold"), {"corpus": corpus.id, "run": run})
    single = np.array(columns[0]) == 1
    if single.sum() < 2:
        raise RelstoreError(
            f"The corpus {corpus.name!r} has too few gold labels to score against. Add annotated papers whose "
            "relations each have one `label`, or name a corpus that has them."
        )
    label, head_is_right, left, right, cluster, turned = (np.array(column)[single] for column in columns[1:])
    names, number = np.unique(label, return_inverse=True)
    if unknown := sorted(set(classes.symmetric) - set(names.tolist())):
        raise RelstoreError(f"The corpus has no label {unknown[0]!r}. It has: {', '.join(names)}.")
    if classes.directed:
        number = 2 * number + (head_is_right & ~np.isin(label, list(classes.symmetric)))
        cluster = np.where(cluster == UNASSIGNED, UNASSIGNED, 2 * cluster + turned)
    return Gold(number, np.unique(couple_numbers(left, right), return_inverse=True)[1], cluster, int((~single).sum()))
