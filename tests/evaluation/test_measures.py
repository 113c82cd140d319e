import numpy as np
import pytest
from scipy.stats import ttest_rel
from sklearn import metrics

from relstore.evaluation.measures import MEASURES, random_scores, scores
from relstore.evaluation.significance import paired_test


def test_measures_worked_out_by_hand():
    # Clusters {A A B}, {B B} and {A}: 2 of their 4 pairs are right, and the labels make 6 pairs.
    found = scores(np.array([0, 0, 1, 1, 1, 0]), np.array([0, 0, 0, 1, 1, 2]))
    assert found["app"] == pytest.approx((1 / 3 * 2 / 4 + 1 * 1 / 3 + 0) / 3)
    assert (found["precision"], found["recall"], found["f"]) == pytest.approx((1 / 2, 1 / 3, 2 / 5))
    assert found["b3_precision"] == pytest.approx((2 / 3 + 2 / 3 + 1 / 3 + 1 + 1 + 1) / 6)
    assert found["b3_recall"] == pytest.approx((2 / 3 + 2 / 3 + 1 / 3 + 2 / 3 + 2 / 3 + 1 / 3) / 6)


@pytest.mark.parametrize("seed", range(3))
def test_measures_agree_with_scikit_learn(seed):
    label, noise = np.random.default_rng(seed).integers(5, size=(2, 200))
    cluster = (label + noise // 3) % 7
    (_, wrong), (missed, right) = metrics.cluster.pair_confusion_matrix(label, cluster)
    found = scores(label, cluster)
    assert found["precision"] == pytest.approx(right / (right + wrong))
    assert found["recall"] == pytest.approx(right / (right + missed))
    assert found["f"] == pytest.approx(2 * right / (2 * right + wrong + missed))
    assert found["v_measure"] == pytest.approx(metrics.v_measure_score(label, cluster))
    assert found["ari"] == pytest.approx(metrics.adjusted_rand_score(label, cluster))
    assert found["ami"] == pytest.approx(metrics.adjusted_mutual_info_score(label, cluster))


def test_unassigned_items_are_no_cluster():
    found = scores(np.array([0, 0, 1, 1]), np.array([0, 0, -1, -1]))
    assert [found[name] for name in ("precision", "recall", "app", "coverage")] == pytest.approx([1, 0.5, 1 / 3, 0.5])


def test_nothing_assigned_scores_zero():
    found = scores(np.array([0, 0, 1, 1]), np.full(4, -1))
    assert [found[name] for name in ("f", "app", "ari", "coverage")] == [0, 0, 0, 0]


def test_one_big_cluster_has_a_high_f_and_no_ari():
    found = scores(np.repeat([0, 1], [80, 20]), np.zeros(100, dtype=int))
    assert found["f"] > 0.8
    assert found["ari"] == found["ami"] == 0


def test_the_random_baseline_has_the_precision_and_recall_of_chance():
    found = random_scores(np.arange(600) % 4, np.arange(600), k=10)
    assert (found["precision"], found["recall"], found["ari"]) == pytest.approx((1 / 4, 1 / 10, 0), abs=0.01)


def test_the_paired_test_tells_a_better_clustering_from_an_equal_one():
    label, couple = np.arange(400) % 4, np.arange(400) // 2
    chance = np.random.default_rng(1).integers(4, size=400)
    better = paired_test(label, label, chance, couple)
    assert better["ari"].mean == pytest.approx(1, abs=0.05)
    assert better["ari"].p_value < 1e-6
    assert paired_test(label, chance, chance, couple) == dict.fromkeys(MEASURES, (0, 1))


def test_the_paired_test_agrees_with_scipy():
    label, first, second = np.random.default_rng(2).integers(3, size=(3, 200))
    fold = np.random.default_rng(0).permutation(200) % 10
    folds = [[scores(label[fold == n], run[fold == n])["f"] for n in range(10)] for run in (first, second)]
    assert paired_test(label, first, second, np.arange(200))["f"].p_value == pytest.approx(ttest_rel(*folds).pvalue)
