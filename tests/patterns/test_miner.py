import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from relstore.patterns.miner import Limits, mine, occurrences

phrases = st.lists(st.sampled_from(["a", "b", "ab", "é", ","]), max_size=7).map(" ".join)
limits = st.builds(Limits, st.integers(1, 4), st.integers(1, 3), st.integers(3, 8))
quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def runs_of(sequence):
    words = sequence.split()
    return [" ".join(words[i:j]) for i in range(len(words)) for j in range(i + 1, len(words) + 1)]


def brute_force(sequences, limits, weights):
    support = {}
    for sequence, weight in zip(sequences, weights, strict=True):
        for run in set(runs_of(sequence)):
            if limits.min_length <= len(run.split()) <= limits.max_length:
                support[run] = support.get(run, 0) + weight
    return sorted(
        (run, count)
        for run, count in support.items()
        if count >= limits.min_support
        and not any(other != run and support[other] == count and run in runs_of(other) for other in support)
    )


def pairs(patterns):
    return list(zip(patterns.text, patterns.support.tolist(), strict=True))


def test_only_closed_patterns_are_kept():
    sequences = ["is used for", "is used for the", "is used in", "was used for", "", "of"]
    assert pairs(mine(sequences, Limits(2, 2, 8))) == [("is used", 3), ("is used for", 2), ("used for", 3)]


def test_a_pattern_twice_in_one_sequence_has_support_one():
    assert pairs(mine(["of the x of the"], Limits(2, 1, 8))) == []


def test_the_length_limit_keeps_the_parts_of_a_longer_pattern():
    assert pairs(mine(["a b c", "a b c d"], Limits(2, 2, 2))) == [("a b", 2), ("b c", 2)]


@quick
@given(st.lists(phrases, max_size=12, unique=True), limits)
def test_the_miner_agrees_with_brute_force(sequences, limits):
    assert pairs(mine(sequences, limits)) == brute_force(sequences, limits, [1] * len(sequences))


@quick
@given(st.dictionaries(phrases, st.integers(1, 3), max_size=10), limits)
def test_weighted_support_agrees_with_brute_force(weighted, limits):
    found = mine(list(weighted), limits, np.array(list(weighted.values()), dtype=int))
    assert pairs(found) == brute_force(weighted, limits, weighted.values())


@quick
@given(st.lists(phrases, max_size=8), st.lists(phrases.filter(bool), max_size=8, unique=True))
def test_occurrences_agree_with_brute_force(sequences, patterns):
    expected = [[runs_of(sequence).count(pattern) for pattern in patterns] for sequence in sequences]
    assert occurrences(sequences, patterns).toarray().tolist() == expected
