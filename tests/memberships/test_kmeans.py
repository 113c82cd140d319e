import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.metrics import adjusted_rand_score

from relstore.arrays import unit_rows
from relstore.memberships.base import Points
from relstore.memberships.kmeans import SAMPLE, choose_k, kmeans


def relations(count, groups=4, symmetric=()):
    """Noisy readings of some relations, of which three in ten are written from right to left."""
    chance = np.random.default_rng(0)
    centres = chance.normal(size=(groups, 2, 32))
    centres[list(symmetric), 1] = centres[list(symmetric), 0]
    group, backwards = chance.integers(groups, size=count), chance.random(count) < 0.3
    rows, turned = (centres[group, side.astype(int)] for side in (backwards, ~backwards))
    noise = 0.3 * chance.normal(size=rows.shape)
    return Points(*(unit_rows(each + noise).astype(np.float32) for each in (rows, turned))), group, backwards


@pytest.mark.parametrize("count", [300, SAMPLE + 2000])
def test_both_directions_are_one_cluster_with_one_head(count):
    points, group, backwards = relations(count)
    found = kmeans(points, 4, 0)
    assert adjusted_rand_score(group, found.cluster) == 1
    assert found.reversed.tolist() == backwards.tolist()


def test_a_symmetric_relation_is_never_turned():
    points, group, backwards = relations(300, symmetric=[2])
    assert kmeans(points, 4, 0).reversed.tolist() == (backwards & (group != 2)).tolist()


@pytest.mark.parametrize("form", [np.asarray, csr_array])
@pytest.mark.parametrize("count", [300, SAMPLE + 2000])
def test_rows_without_a_direction(form, count):
    points, group, backwards = relations(count)
    found = kmeans(Points(form(points.rows)), 8, 0)
    assert found.reversed is None
    assert adjusted_rand_score(2 * group + backwards, found.cluster) == 1


@pytest.mark.parametrize("count", [300, SAMPLE + 2000])
def test_the_order_of_the_rows_does_not_matter(count):
    points, order = relations(count)[0], np.random.default_rng(1).permutation(count)
    found, again = kmeans(points, 9, 3), kmeans(Points(points.rows[order], points.turned[order]), 9, 3)
    assert again.cluster.tolist() == found.cluster[order].tolist()
    assert again.reversed.tolist() == found.reversed[order].tolist()


@pytest.mark.parametrize("form", [np.asarray, csr_array])
@pytest.mark.parametrize(("count", "distinct"), [(1, 1), (9, 1), (2, 2), (9, 3), (600, 3)])
def test_equal_rows_are_never_parted(form, count, distinct):
    which = np.arange(count) % distinct
    cluster = kmeans(Points(form(np.eye(3, dtype=np.float32)[which])), min(count, 25), 0).cluster
    assert sorted(set(cluster)) == list(range(distinct))
    assert adjusted_rand_score(which, cluster) == 1


@pytest.mark.parametrize(("count", "k"), [(1, 1), (20, 3), (1000, 11), (300_000, 83), (20_000_000, 200)])
def test_more_rows_get_more_clusters(count, k):
    assert choose_k(Points(np.broadcast_to(np.float32(1), (count, 1))), 0) == k
