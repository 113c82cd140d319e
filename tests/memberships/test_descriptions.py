import numpy as np

from relstore.memberships.descriptions import describe

SEQUENCES = ["is used in", "is used in the", "is applied in", "outperforms , in", "clearly outperforms , in", "the", ""]


def described(times, clusters, **options):
    return describe(SEQUENCES, np.repeat(np.arange(7), times), np.repeat(clusters, times), **options)


def patterns(found, cluster, kind):
    return [row.pattern for row in found if (row.cluster, row.kind) == (cluster, kind)]


def test_a_word_that_all_clusters_use_describes_but_does_not_discriminate():
    found = described([4, 2, 4, 6, 4, 0, 0], [0, 0, 0, 7, 7, 7, 7], top=2)
    assert patterns(found, 0, "descriptive") == ["in", "is"]
    assert patterns(found, 0, "discriminating") == ["is", "is used in"]
    assert patterns(found, 7, "discriminating") == ["outperforms , in", "clearly outperforms , in"]
    assert found[0] == (0, "descriptive", 1, "in", 1.0, 0.5)


def test_a_pattern_gives_way_to_a_longer_one_with_nearly_the_same_instances():
    found = described([9, 0, 1, 10, 0, 0, 0], [0, 0, 0, 1, 1, 1, 1])
    assert patterns(found, 0, "discriminating") == ["is used in", "is applied in"]


def test_unassigned_instances_and_bare_articles_are_left_out():
    found = described([3, 0, 0, 5, 0, 4, 4], [0, 0, 0, -1, -1, 1, 1])
    assert {(row.cluster, row.pattern, row.precision) for row in found} == {(0, "is used in", 1.0)}
    assert described([1] * 7, [-1] * 7) == []
