"""Closed contiguous sequential patterns (Gábor et al. 2016, section 4.1).

The miner takes one length at a time, over all places in all sequences at once. A run of words can be frequent only
where the two shorter runs inside it are, so few places are left after the first lengths.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy.sparse import csr_array

from relstore.arrays import Ints, bounds_of
from relstore.matrices import tally


@dataclass(frozen=True)
class Limits:
    """Which patterns count. The defaults are the paper's."""

    min_support: int = 10
    min_length: int = 2
    max_length: int = 8


@dataclass(frozen=True)
class Patterns:
    """Patterns in alphabetical order."""

    text: list[str]  # words joined by spaces
    support: Ints  # how many sequences hold each


@dataclass(frozen=True)
class _Words:
    """The words of several sequences, end to end."""

    strings: list[str]
    word: Ints  # a number for each distinct word
    sequence: Ints
    room: Ints  # how many words there are from this one to the end of its sequence
    vocabulary: int

    @classmethod
    def of(cls, sequences: Sequence[str]) -> _Words:
        sizes = np.array([text.count(" ") + 1 if text else 0 for text in sequences], dtype=np.int64)
        strings = " ".join(filter(None, sequences)).split(" ") if sizes.any() else []
        numbers: dict[str, int] = defaultdict(count().__next__)
        word = np.fromiter(map(numbers.__getitem__, strings), np.int64, len(strings))
        sequence = np.repeat(np.arange(len(sizes)), sizes)
        return cls(strings, word, sequence, bounds_of(sizes)[1:][sequence] - np.arange(len(word)), len(numbers))


@dataclass(frozen=True)
class _Runs:
    """The frequent runs of one length."""

    support: Ints
    example: Ints  # one place where each starts
    at: Ints  # for each place, the run that starts there, or -1


def mine(sequences: Sequence[str], limits: Limits, weight: Ints | None = None) -> Patterns:
    """The frequent runs of words that no longer one, within `limits`, matches in support.

    A sequence adds 1 to the support of each pattern in it, or its `weight` where that is given.
    """
    words = _Words.of(sequences)
    levels = list(_frequent_runs(words, limits, np.ones(len(sequences), np.int64) if weight is None else weight))
    found: list[tuple[str, int]] = []
    for length, runs in enumerate(levels[limits.min_length - 1 :], limits.min_length):
        closed = np.ones(len(runs.support), dtype=bool)
        for longer in levels[length : length + 1]:
            for inner in runs.at[longer.example], runs.at[longer.example + 1]:
                closed[inner[runs.support[inner] == longer.support]] = False
        texts = (" ".join(words.strings[place : place + length]) for place in runs.example[closed].tolist())
        found += zip(texts, runs.support[closed].tolist(), strict=True)
    found.sort()
    return Patterns([text for text, _ in found], np.array([support for _, support in found], dtype=np.int64))


def _frequent_runs(words: _Words, limits: Limits, weight: Ints) -> Iterator[_Runs]:
    place, run = np.arange(len(words.word)), words.word
    for length in range(1, limits.max_length + 1):
        if not len(place):
            return
        holdings = np.sort(run * len(weight) + words.sequence[place])
        held, holder = np.divmod(holdings[np.diff(holdings, prepend=-1) > 0], len(weight))
        support = np.bincount(held, weight[holder]).astype(np.int64)
        frequent = support >= limits.min_support
        kept = frequent[run]
        place, run = place[kept], (np.cumsum(frequent) - 1)[run[kept]]
        example = np.empty(frequent.sum(), dtype=np.int64)
        example[run] = place
        at = np.full(len(words.word) + 1, -1, dtype=np.int32)
        at[place] = run
        yield _Runs(support[frequent], example, at)
        grows = (at[place + 1] >= 0) & (words.room[place] > length)
        place = place[grows]
        run = np.unique(run[grows] * words.vocabulary + words.word[place + length], return_inverse=True)[1]


def occurrences(sequences: Sequence[str], patterns: Sequence[str]) -> csr_array:
    """How often each of these distinct patterns (the columns) occurs in each sequence (the rows)."""
    words = _Words.of([*patterns, *sequences])
    in_patterns = np.searchsorted(words.sequence, len(patterns))
    start = np.flatnonzero(np.diff(words.sequence[:in_patterns], prepend=-1))
    place = np.arange(in_patterns, len(words.word))
    # Patterns and sequences walk down one tree of the patterns' beginnings, a word at a time.
    node_of_start, node_of_place = np.zeros_like(start), np.zeros_like(place)
    rows, columns = [place[:0]], [place[:0]]
    for depth in range(words.room[start].max(initial=0)):
        steps, node_of_start = np.unique(
            node_of_start * words.vocabulary + words.word[start + depth], return_inverse=True
        )
        step = node_of_place * words.vocabulary + words.word[place + depth]
        node_of_place = np.minimum(np.searchsorted(steps, step), len(steps) - 1)
        on_tree = steps[node_of_place] == step
        ends = words.room[start] == depth + 1
        pattern_at = np.full(len(steps), -1)
        pattern_at[node_of_start[ends]] = words.sequence[start[ends]]
        whole = on_tree & (pattern_at[node_of_place] >= 0)
        rows.append(words.sequence[place[whole]] - len(patterns))
        columns.append(pattern_at[node_of_place[whole]])
        goes_on = on_tree & (words.room[place] > depth + 1)
        place, node_of_place = place[goes_on], node_of_place[goes_on]
        start, node_of_start = start[~ends], node_of_start[~ends]
    return tally(np.concatenate(rows), np.concatenate(columns), (len(sequences), len(patterns)))
