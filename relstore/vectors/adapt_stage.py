"""Keep a corpus's own student in the store. The vectors of the earlier one are then stale, and are done again."""

from typing import TYPE_CHECKING

import numpy as np

from relstore.instances.selection import select
from relstore.memberships.settings import Couples
from relstore.mentions.stage import extract
from relstore.models import load
from relstore.store import artifacts
from relstore.store.batch import Batch
from relstore.store.corpus import Corpus
from relstore.vectors.stage import ADAPTED

if TYPE_CHECKING:
    from relstore.vectors.adapt import Adapted

MOST_COUPLES = 200_000  # what is loaded for the teacher to choose from
PER_PAPER = 20  # so that a few long papers are not the whole sample


def adapt(corpus: Corpus, minutes: float = 10, couples: Couples = "related") -> Adapted:
    """Tune the shipped student on the corpus, and keep the result if it agrees better with the teacher."""
    from relstore.vectors import adapt as tuning

    extract(corpus)
    selection = select(corpus, couples)
    chance, sizes = np.random.default_rng(0), np.diff(selection.bounds)
    most = max(PER_PAPER, MOST_COUPLES // max(len(sizes), 1))
    papers = chance.permutation(len(sizes))
    papers = np.sort(papers[np.cumsum(np.minimum(sizes, most)[papers]) <= MOST_COUPLES])
    rows = [selection.bounds[paper] + np.sort(chance.permutation(sizes[paper])[:most]) for paper in papers]
    chosen = np.concatenate([np.zeros(0, np.int64), *rows])
    batch = Batch.load(corpus.db, selection.papers[papers].tolist())
    instances = batch.instances(selection.paper[chosen], selection.left[chosen], selection.right[chosen])
    adapted = tuning.adapt(load("context"), instances, 60 * minutes)
    if adapted.better:
        with corpus.writing():
            artifacts.put(corpus, ADAPTED, adapted.weights)
    return adapted


def reset(corpus: Corpus) -> bool:
    """Go back to the shipped student. Returns whether the corpus had one of its own."""
    with corpus.writing():
        had = artifacts.version(corpus, ADAPTED) is not None
        artifacts.delete(corpus, ADAPTED)
    return had
