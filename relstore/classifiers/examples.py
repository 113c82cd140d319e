"""Turn labelled couples into examples, with the couples that nobody labelled as the unrelated ones."""

from collections.abc import Collection, Sequence

import numpy as np

from relstore.arrays import Bools, Ints
from relstore.classifiers.base import UNRELATED, Classes, Examples
from relstore.instances.pairs import pair
from relstore.text.spans import Instances, Spans

Labelled = tuple[int, int, str | None]  # head and tail, as places among the mentions, and the label if it is known


def examples_of(
    mentions: Spans,
    couples: Sequence[Labelled],
    source: Ints,
    complete: Bools,
    symmetric: Collection[str] = (),
    unrelated: Sequence[tuple[int, int]] = (),
) -> Examples:
    """Examples from annotated texts. `source` and `complete` have one value for each text.

    In a complete text, every instance outside `couples` is unrelated. So are the pairs in `unrelated`, anywhere.
    A couple whose label is not known is left out.
    """
    labels = sorted({label for *_, label in couples if label is not None})
    classes = Classes(tuple(labels), frozenset(symmetric))
    number = {label: place for place, label in enumerate(labels)}
    known = [(head, tail, number[label]) for head, tail, label in couples if label is not None and head != tail]
    head, tail, label = np.array(known, dtype=np.int64).reshape(-1, 3).T
    related = np.stack([np.minimum(head, tail), np.maximum(head, tail), classes.of(label, head > tail)], axis=1)

    candidates = pair(mentions)
    candidates = candidates[complete[mentions.text[candidates.left]]]
    others = {*zip(candidates.left.tolist(), candidates.right.tolist(), strict=True)}
    others |= {(min(ends), max(ends)) for ends in unrelated}
    others -= {(min(a, b), max(a, b)) for a, b, _ in couples}
    rest = np.array([(*ends, UNRELATED) for ends in others], dtype=np.int64).reshape(-1, 3)

    left, right, target = np.unique(np.concatenate([related, rest]), axis=0).T
    text = mentions.text[left]
    shows_unrelated = np.isin(source[text], source[text[target == UNRELATED]])
    return Examples(Instances(mentions, left, right), classes, target, source[text], shows_unrelated)
