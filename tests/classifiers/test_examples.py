import numpy as np
import pytest

from relstore.classifiers.base import UNRELATED, Classes, Classifier
from relstore.classifiers.decisions import label_related, mentions_are_exclusive
from relstore.classifiers.examples import examples_of
from relstore.classifiers.stretches import means
from relstore.instances.pairs import pair
from relstore.text.spans import Spans
from relstore.text.tokens import tokenize

MENTIONS = Spans.of_tokens(
    tokenize(["x uses y and z", "x uses y and z"]), np.array([0, 2, 4, 5, 7, 9]), np.array([1, 3, 5, 6, 8, 10])
)


def rows(examples):
    return list(
        zip(examples.instances.left.tolist(), examples.instances.right.tolist(), examples.target.tolist(), strict=True)
    )


def test_six_labels_with_one_symmetric_make_eleven_classes():
    classes = Classes(tuple("ABCDEF"), frozenset("B"))
    assert len(classes) == 11
    assert classes.of(np.array([0, 0, 1, 1, 2]), np.array([False, True, False, True, True])).tolist() == [0, 1, 2, 2, 4]


def test_only_a_complete_text_gives_unrelated_examples():
    examples = examples_of(
        MENTIONS, [(1, 0, "A"), (0, 1, "B"), (0, 2, None), (3, 4, "A")], np.array([0, 1]), np.array([True, False])
    )
    assert rows(examples) == [(0, 1, 1), (0, 1, 2), (1, 2, UNRELATED), (3, 4, 0)]
    assert examples.complete.tolist() == [True, True, True, False]


def test_a_couple_known_to_be_wrong_is_unrelated_even_in_a_partial_text():
    examples = examples_of(MENTIONS, [(3, 4, "A")], np.array([0, 0]), np.array([False, False]), unrelated=[(5, 3)])
    assert rows(examples) == [(3, 4, 0), (3, 5, UNRELATED)]


def test_a_papers_examples_share_a_fold(papers, as_examples):
    examples = as_examples(papers(10))
    assert len(set(zip(examples.paper, examples.folds(5), strict=True))) == 10
    assert np.bincount(examples.folds(5)).tolist() == [12] * 5


def test_exclusive_mentions_need_enough_evidence(papers, as_examples):
    assert [mentions_are_exclusive(as_examples(papers(count))) for count in (5, 20)] == [False, True]


@pytest.mark.parametrize(("exclusive", "heads"), [(False, [1, 2]), (True, [2])])
def test_an_exclusive_mention_goes_to_its_strongest_couple(exclusive, heads):
    class Fixed(Classifier):
        threshold = 0.5

        def label(self, instances):
            return np.tile([0.2, 0.8], (len(instances), 1))

        def detect(self, instances):
            return np.array([0.6, 0.1, 0.9])

    found = label_related(Fixed({}), Classes(("A",)), pair(MENTIONS)[:3], exclusive)
    assert (found.head.tolist(), found.confidence[-1]) == (heads, pytest.approx(0.72))


def test_means_of_stretches():
    vectors = np.array([[1.0], [2.0], [6.0]], dtype=np.float32)
    assert means(vectors, np.array([2, 0, 1]), np.array([1, 0, 2]), np.array([2, 3, 2])).ravel().tolist() == [1, 3, 0]
