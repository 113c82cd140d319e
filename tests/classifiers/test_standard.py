import numpy as np
import pytest

from relstore.classifiers import standard
from relstore.classifiers.validation import evaluate
from relstore.instances.pairs import pair
from relstore.mentions.finder import find
from relstore.models import FOLDER
from relstore.text.spans import Instances, Spans
from relstore.text.tokens import tokenize


@pytest.mark.parametrize(
    ("sentence", "label", "backwards"),
    [
        ("We apply [conditional random fields] to [word segmentation].", "USAGE", False),
        ("Our [parser] is based on [dynamic programming].", "USAGE", True),
        ("The [neural tagger] outperforms the [rule-based baseline].", "COMPARE", False),
        ("This [smoothing method] yields a higher [accuracy].", "RESULT", False),
        ("The [corpus] contains ten thousand [sentences].", "PART_WHOLE", True),
        ("This [paper] discusses [anaphora resolution].", "TOPIC", False),
        ("We measure the [frequency] of each [word].", "MODEL-FEATURE", False),
    ],
)
def test_plain_sentences_get_their_label(sentence, label, backwards):
    edges = np.cumsum([len(part) for part in sentence.replace("]", "[").split("[")])
    mentions = Spans(
        tokenize([sentence.replace("[", "").replace("]", "")]), np.array([0, 0]), edges[0:4:2], edges[1:4:2]
    )
    found, reversed_, _ = standard.label(Instances(mentions, np.array([0]), np.array([1])))
    assert (standard.LABELS[found[0]], reversed_[0]) == (label, backwards)


def test_answers_are_the_same_to_the_last_bit_in_any_batch(example_papers):
    texts = [paper["abstract"] for paper in example_papers[:30]]
    together = standard.label(pair(find(tokenize(texts))))
    apart = zip(*(standard.label(pair(find(tokenize([text])))) for text in texts), strict=True)
    for whole, parts in zip(together, apart, strict=True):
        assert whole.tolist() == np.concatenate(parts).tolist()


def test_the_weights_are_small():
    assert (FOLDER / "standard.npz").stat().st_size < 5_000_000


def test_its_score_on_the_development_abstracts(data):
    from training.standard_data import task7_development

    f1 = evaluate(standard.shipped(), task7_development(), exclusive=True)
    assert f1[0, "given"].macro.f1 > 0.70
    assert f1[1, "given"].macro.f1 > 0.72
    assert f1[0, "all"].extraction.f1 > 0.50
    assert f1[0, "all"].macro.f1 > 0.40
