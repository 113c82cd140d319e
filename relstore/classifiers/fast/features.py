"""What `fast` reads: hashed words in their places, averaged word vectors, and the relation vector of `context`."""

import re
from functools import lru_cache
from zlib import crc32

import numpy as np

from relstore.arrays import Floats, Ints, ranges, unit_rows
from relstore.classifiers.stretches import MAX_LENGTH, Parts, Stretch, layout_traits, means
from relstore.instances import statements
from relstore.mentions.naming import specific
from relstore.text.pieces import shared_pieces
from relstore.text.spans import Instances
from relstore.text.tokens import Tokens
from relstore.vectors.student import shipped_student

SHIPPED = ("pieces", "context", "statements")  # the shipped weights that the features depend on
HASH_BITS = 22
RELATION_SCALE = 1.4  # the length of a relation vector, where a mean word vector has 1
STATED_SCALE = 5  # the value of a feature from the statement reader, where a word has 1
_ENDING = re.compile(r"(?<=\w\w)(ations?|ions?|ings?|ies|ied|e[sd]?|s|y)$")


class Features:
    """Holds what depends on the tokens alone, and gives the features of any instances over them."""

    def __init__(self, tokens: Tokens, for_labels: bool, stated: bool) -> None:
        """The relation vector, which takes most of the time, helps to label a couple but not to find it.

        With `stated`, the statement reader's verdict is a feature too. Discovered types rest on it.
        """
        self._for_labels, self._stated = for_labels, stated
        table = shared_pieces()
        pieces, bounds = table.split(tokens.forms)
        self._vectors = unit_rows(means(table.vectors, pieces, bounds[:-1], bounds[1:]))
        # The last row stands for no token.
        hashes = np.array([*map(_hashes, tokens.lowercase_forms), (1, 1, 1)], dtype=np.uint64)
        self._word, self._stem, self._ending = hashes.T

    def vectors(self, instances: Instances) -> list[Floats]:
        """Three blocks: the surroundings, what the two mentions have together, and how they differ.

        If head and tail change places, the second block stays as it is and the third changes sign.
        """
        p = Parts.of(instances)

        def mean_of(*stretches: Stretch) -> list[Floats]:
            return [unit_rows(means(self._vectors, p.form, part.first, part.stop)) for part in stretches]

        around = mean_of(p.between, p.between.head(2), p.between.tail(2), p.before.tail(3), p.after.head(2))
        left, right = mean_of(p.left.tail(1), p.left), mean_of(p.right.tail(1), p.right)
        if self._for_labels:
            relation = RELATION_SCALE * shipped_student().encode(instances)
            left.append(relation[:, 0])
            right.append(relation[:, 1])
        first, second = np.hstack(left), np.hstack(right)
        return [np.hstack(around), first + second, first - second]

    def words(self, instances: Instances) -> tuple[Ints, Ints, Floats]:
        """An instance, a hashed feature and its value, for each feature that an instance has."""
        p = Parts.of(instances)
        form, word, stem = p.form, self._word, self._stem
        traits = layout_traits(instances).astype(np.uint64).T
        first, second, last, last_but_one = (p.between.form_at(place, form) for place in (0, 1, -1, -2))
        left, right = stem[p.left.form_at(-1, form)], stem[p.right.form_at(-1, form)]
        before, after = p.before.form_at(-1, form), p.after.form_at(0, form)
        columns = [
            *traits,
            _mixed(traits[0], traits[1]),
            _mixed(traits[2], traits[3], traits[1]),
            word[first],
            word[last],
            _mixed(word[first], traits[1]),
            _mixed(word[last], traits[1]),
            _mixed(word[first], word[second]),
            _mixed(word[last_but_one], word[last]),
            _mixed(self._ending[last_but_one], word[last]),
            _mixed(word[first], word[last]),
            self._ending[first],
            self._ending[last],
            left,
            right,
            _mixed(left, word[first]),
            _mixed(right, word[last]),
            _mixed(self._ending[p.left.form_at(-1, form)], word[first]),
            word[before],
            word[after],
            _mixed(word[before], word[last]),
            _mixed(stem[p.before.form_at(-2, form)], word[before]),
        ]
        owners: list[Ints] = [np.arange(len(instances))] * len(columns)
        values = [np.ones(len(instances), dtype=np.float32)] * len(columns)
        for part in (p.between, p.left, p.right, p.before.tail(5), p.after.head(3)):
            owner, token = ranges(part.first, part.head(MAX_LENGTH).stop)
            owners.append(owner)
            columns.append(stem[form[token]])
            values.append(np.bincount(owner).astype(np.float32)[owner].clip(1) ** -0.25)
        for column in _statements(instances) if self._stated else ():
            owners.append(owners[0])
            columns.append(column)
            values.append(STATED_SCALE * values[0])
        hashed = [_mixed(column, np.uint64(number), np.uint64(0)) for number, column in enumerate(columns)]
        features = (np.concatenate(hashed) >> np.uint64(64 - HASH_BITS)).astype(np.int32)
        return np.concatenate(owners), features, np.concatenate(values)


def _statements(instances: Instances) -> list[np.ndarray]:
    read = statements.read(instances)
    affirmed = ((read.related >= statements.RELATED) & ~read.negated & specific(instances)).astype(np.uint64)
    predicate = np.array([_hashes(text)[0] for text in read.predicate], dtype=np.uint64)
    return [affirmed, _mixed(predicate, affirmed), _mixed(predicate, read.reversed.astype(np.uint64))]


def _mixed(first: np.ndarray, *others: np.ndarray | np.uint64) -> np.ndarray:
    for other in others:
        first = ((first ^ (first >> np.uint64(29))) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15) + other
    return first


@lru_cache(maxsize=1 << 16)
def _hashes(word: str) -> tuple[int, ...]:
    """Hashes of the word, of a rough stem and of its last letters."""
    return tuple(crc32(part.encode()) for part in (word, _ENDING.sub("", word), word[-2:]))
