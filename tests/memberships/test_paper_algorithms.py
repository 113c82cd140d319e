import tracemalloc
from itertools import product

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.sparse import csr_array
from sklearn.metrics import adjusted_rand_score

from relstore.arrays import unit_rows
from relstore.errors import RelstoreError
from relstore.matrices import distinct_rows
from relstore.memberships.agglo import Augmented, agglo
from relstore.memberships.base import Points
from relstore.memberships.bicluster import bicluster
from relstore.memberships.divisive import criterion, divisive
from relstore.memberships.linkage import average_linkage, cut, pair_off

CASES = [*product([divisive, agglo], [np.asarray, csr_array]), (bicluster, csr_array)]


def planted(count, groups=5, seed=0):
    """Rows that use mostly their own group's eight columns."""
    random = np.random.default_rng(seed)
    group = random.integers(groups, size=count)
    own = np.arange(groups * 8) // 8 == group[:, None]
    rows = (own | (random.random(own.shape) < 0.03)) * random.random(own.shape)
    return unit_rows(rows).astype(np.float32), group


@pytest.mark.parametrize(("algorithm", "form"), CASES)
@pytest.mark.parametrize("count", [200, 2500])
def test_planted_groups_are_found(algorithm, form, count):
    rows, group = planted(count)
    assert adjusted_rand_score(group, algorithm(Points(form(rows)), 5, 0).cluster) > 0.97


@pytest.mark.parametrize(("algorithm", "form"), CASES)
def test_the_order_of_the_rows_does_not_matter(algorithm, form):
    rows, order = planted(300)[0], np.random.default_rng(1).permutation(300)
    cluster = algorithm(Points(form(rows)), 12, 3).cluster
    assert algorithm(Points(form(rows[order])), 12, 3).cluster.tolist() == cluster[order].tolist()


@pytest.mark.parametrize(("algorithm", "form"), CASES)
@pytest.mark.parametrize("distinct", [1, 2, 3])
def test_equal_rows_are_never_parted(algorithm, form, distinct):
    which = np.arange(9) % distinct
    cluster = algorithm(Points(form(np.eye(3, dtype=np.float32)[which])), 25, 0).cluster
    assert sorted(set(cluster)) == list(range(distinct))
    assert adjusted_rand_score(which, cluster) == 1


def test_divisive_splits_the_cluster_that_gains_most_rather_than_the_largest():
    rows = unit_rows(np.array([[1, 0.1, 0, 0], [1, 0, 0, 0], [0, 0, 1, 0], [0, 0, 1, 2]], dtype=np.float32))
    cluster = divisive(Points(np.repeat(rows, [50, 50, 5, 5], axis=0)), 3, 0).cluster
    assert sorted(np.bincount(cluster)) == [5, 5, 100]


@pytest.mark.parametrize("seed", range(5))
def test_a_bisection_is_near_the_best_of_all_possible_ones(seed):
    rows = unit_rows(np.random.default_rng(seed).random((9, 6)) ** 4).astype(np.float32)
    best = max(criterion(rows, np.array((0, *sides))) for sides in product([0, 1], repeat=8))
    assert criterion(rows, divisive(Points(rows), 2, 0).cluster) == pytest.approx(best, rel=0.005)


@pytest.mark.parametrize("k", [2, 7, 30])
def test_linkage_of_weighted_rows_agrees_with_scipy_on_repeated_ones(k):
    random = np.random.default_rng(k)
    rows, size = unit_rows(random.normal(size=(80, 5))), random.integers(1, 5, size=80)
    tree = hierarchy.linkage(np.repeat(rows, size, axis=0), "average", "cosine")
    ours = np.repeat(cut(average_linkage(rows, size), 80, k), size)
    assert adjusted_rand_score(hierarchy.fcluster(tree, k, "maxclust"), ours) == 1


@pytest.mark.parametrize("form", [np.asarray, csr_array])
@pytest.mark.parametrize("k", [3, 40])
def test_pairing_off_parts_no_cluster_of_the_exact_linkage(form, k):
    rows, size = unit_rows(np.random.default_rng(k).random((400, 6)) ** 3).astype(np.float32), np.arange(400) % 3 + 1
    group = pair_off(form(rows), size, 150, k)
    exact = cut(average_linkage(rows, size), 400, k)
    assert k <= len(set(zip(group, exact, strict=True))) == group.max() + 1 <= 150


def test_pairing_off_ends_when_all_are_equally_near_or_none_is():
    alike = unit_rows(np.column_stack([np.eye(60), np.ones(60)])).astype(np.float32)
    assert pair_off(csr_array(alike), np.ones(60), 20, 2).max() < 20
    assert pair_off(csr_array(np.eye(60, dtype=np.float32)), np.ones(60), 20, 2).tolist() == list(range(60))


def test_agglo_adds_a_dimension_for_each_of_root_n_clusters():
    rows = planted(100)[0]
    example, _, weight = distinct_rows(rows)
    longer = Augmented(rows, example, weight, 0).sums(np.arange(100), np.ones(100))
    cluster = divisive(Points(rows), 10, 0).cluster[example]
    centroids = unit_rows(np.array([rows[example][cluster == n].sum(axis=0) for n in range(10)]))
    added = (rows[example] @ centroids.T) * np.eye(10)[cluster]
    assert longer == pytest.approx(unit_rows(np.hstack([rows[example], added])), abs=1e-5)


@pytest.mark.parametrize("form", [np.asarray, csr_array])
@pytest.mark.parametrize("searched", [0, 1000])
def test_agglo_with_few_leaves_gives_what_the_exact_one_does(form, searched):
    points = Points(form(planted(900)[0]))
    assert adjusted_rand_score(agglo(points, 12, 0).cluster, agglo(points, 12, 0, 100, searched).cluster) == 1


def test_agglo_on_many_rows_holds_no_table_of_all_pairs():
    rows, group = planted(6000)
    points = Points(csr_array(rows))
    tracemalloc.start()
    cluster = agglo(points, 5, 0, leaves=100, searched=1000).cluster
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6000**2 * 4 / 20
    assert adjusted_rand_score(group, cluster) > 0.97


def test_bicluster_puts_each_column_with_its_rows():
    rows, group = planted(400)
    found = bicluster(Points(csr_array(np.hstack([rows, np.zeros((400, 1), np.float32)]))), 5, 0)
    cluster_of_group = [found.cluster[group == n][0] for n in range(5)]
    assert found.feature_cluster.tolist() == [*np.repeat(cluster_of_group, 8), -1]


def test_bicluster_says_which_representations_it_takes():
    with pytest.raises(RelstoreError, match="--representation pattern"):
        bicluster(Points(planted(10)[0]), 2, 0)
