"""The second half of extraction: store a batch's instances, its gold labels, and the instances that state something."""

import numpy as np

from relstore.arrays import Bools, Ints
from relstore.classifiers import standard
from relstore.instances import statements
from relstore.instances.pairs import pair
from relstore.instances.sequences import MAX_WORDS, sequences
from relstore.store.batch import Batch
from relstore.store.corpus import Corpus
from relstore.store.rows import copy_in, pack
from relstore.text.spans import Instances


def write_instances(
    corpus: Corpus, batch: Batch, gold: list[tuple[int, int, str | None]], entity: Ints, general: Bools
) -> None:
    """`entity` and `general` have a value for each mention, and `gold` has heads and tails as places among them."""
    head, tail = np.array([row[:2] for row in gold], dtype=np.int64).reshape(-1, 2).T
    keys = dict(zip(("paper_id", "head_mention", "tail_mention"), batch.keys(head, tail), strict=True))
    copy_in(corpus.db, "gold", {**keys, "label": [row[2] for row in gold]})
    near = pair(batch.mentions)
    _write_blocks(corpus, batch, _with_given(near, head, tail) if gold else near)
    left, right = near.left, near.right
    _write_statements(corpus, batch, near, (entity[left] != entity[right]) & ~general[left] & ~general[right])


def _with_given(near: Instances, head: Ints, tail: Ints) -> Instances:
    size = len(near.mentions)
    given = (np.minimum(head, tail) * size + np.maximum(head, tail))[head != tail]
    return Instances(near.mentions, *np.divmod(np.union1d(near.left * size + near.right, given), size))


def _write_blocks(corpus: Corpus, batch: Batch, instances: Instances) -> None:
    bounds = np.searchsorted(instances.left, batch.bounds)
    short = instances.distance <= MAX_WORDS
    lines = np.full(len(instances), "", dtype=object)
    lines[short] = sequences(instances[short])
    columns = {
        "paper_id": batch.papers,
        "left_mentions": pack(batch.number[instances.left], bounds),
        "right_mentions": pack(batch.number[instances.right], bounds),
        "distances": pack(instances.distance, bounds),
        "sequences": ["\n".join(paper.tolist()) for paper in np.split(lines, bounds[1:-1])],
    }
    copy_in(corpus.db, "instance_block", columns)


def _write_statements(corpus: Corpus, batch: Batch, instances: Instances, of_interest: Bools) -> None:
    if not len(instances):
        return
    read = statements.read(instances)
    chosen = np.flatnonzero(of_interest & (read.related >= statements.RELATED))
    stated = instances[chosen]
    label, label_reversed, confidence = standard.label(stated)
    keys = dict(zip(("paper_id", "left_mention", "right_mention"), batch.keys(stated.left, stated.right), strict=True))
    columns = {
        **keys,
        "related": read.related[chosen],
        "reversed": read.reversed[chosen],
        "negated": read.negated[chosen],
        "hedged": read.hedged[chosen],
        "predicate": [read.predicate[i] for i in chosen.tolist()],
        "sequence": sequences(stated),
        "standard_type": np.array(standard.LABELS, dtype=object)[label],
        "standard_reversed": label_reversed,
        "standard_confidence": confidence,
    }
    copy_in(corpus.db, "statement", columns)
