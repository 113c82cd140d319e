"""What the student and the teacher promise alike, and how each reads a couple."""

import numpy as np
import pytest

from relstore.instances.pairs import pair
from relstore.mentions.finder import find
from relstore.text.spans import Instances, Spans
from relstore.text.tokens import tokenize
from relstore.vectors.prompts import Question, questions
from relstore.vectors.student import BLOCK, shipped_student

GROUPS = [
    ["«Our parser» outperforms «the baseline».", "The «tagger» performs better than «earlier systems»."],
    ["«Aspirin» inhibits «cyclooxygenase».", "We found that «ketoconazole» blocked «CYP3A4» in the liver."],
    ["The «corpus» consists of «news articles».", "Each «module» is composed of «several layers»."],
    ["«Smoking» causes «cancer».", "The «storm» led to «floods»."],
]


def test_a_couple_is_nearest_to_one_with_the_same_relation(encoder, marked):
    vectors = encoder.encode(marked(*(text for group in GROUPS for text in group)))[:, 0]
    assert (vectors @ vectors.T - 2 * np.eye(8)).argmax(axis=1).tolist() == [1, 0, 3, 2, 5, 4, 7, 6]


@pytest.mark.parametrize(
    "texts",
    [
        ("«Smoking» causes «cancer».", "«Cancer» is caused by «smoking»."),
        ("«Neural networks» are used for «parsing».", "The «parser» uses «neural networks»."),
    ],
)
def test_turning_a_couple_brings_it_nearer_to_its_converse(encoder, marked, texts):
    first, second = encoder.encode(marked(*texts))
    assert first[0] @ second[1] > first[0] @ second[0]


def test_odd_couples_get_unit_vectors(encoder, marked):
    texts = [
        "«A»«B»",
        "«Rain» fell. " + "Nothing else happened that day. " * 200 + "Then came «floods».",
        "«" + "very " * 900 + "long» beats «" + "x" * 9000 + "»",
        "«漢字» 😀 «\N{ZERO WIDTH SPACE}» .",
        "The «<mask>» token replaces <pad> [PAD] </s> «[MASK]».",
    ]
    nested = Spans(tokenize(["the protein kinase C"]), np.zeros(3, int), np.array([4, 4, 6]), np.array([20, 20, 9]))
    for instances in marked(*texts), Instances(nested, np.array([0, 0]), np.array([1, 2])):
        vectors = encoder.encode(instances)
        assert vectors.shape == (len(instances), 2, 64)
        assert vectors.dtype == np.float32
        assert np.linalg.norm(vectors, axis=-1) == pytest.approx(1, abs=1e-5)


def test_no_couples(encoder, marked):
    assert encoder.encode(marked("«A» and «B»")[:0]).shape == (0, 2, 64)
    assert encoder.encode(pair(find(tokenize([""])))).shape == (0, 2, 64)


def test_a_students_vector_is_the_same_to_the_bit_in_any_batch(example_papers):
    texts = [paper["abstract"] for paper in example_papers[:30]]
    together = shipped_student().encode(pair(find(tokenize(texts))))
    assert len(together) > BLOCK
    assert np.array_equal(
        together, np.concatenate([shipped_student().encode(pair(find(tokenize([t])))) for t in texts])
    )


def test_the_teacher_is_given_the_couple_and_two_tokens_around_it(marked):
    asked = questions(
        marked(
            "It works. Here we train a «hidden Markov model (HMM)» on\n«speech» from the radio.",
            "It works. «CRFs» beat «SVMs». So we use them.",
            "«A» " + " ".join(map(str, range(40))) + " «B»",
        )
    )
    assert asked[0] == Question("train a hidden Markov model (HMM) on speech from the", "hidden Markov model", "speech")
    assert asked[1] == Question("CRFs beat SVMs", "CRFs", "SVMs")
    assert asked[2].passage.split() == ["A", *map(str, [*range(8), *range(26, 40)]), "B"]
