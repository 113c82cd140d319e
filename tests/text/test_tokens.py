import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from relstore.instances.pairs import MAX_NEIGHBOURS, pair
from relstore.instances.sequences import sequences
from relstore.text.spans import Instances, Spans
from relstore.text.tokens import tokenize


def sentences(text):
    tokens = tokenize([text])
    return Spans.of_tokens(tokens, tokens.sentence_bounds[:-1], tokens.sentence_bounds[1:]).strings()


def spans(text, *parts):
    start = np.array([text.index(part) for part in parts])
    return Spans(tokenize([text]), np.zeros(len(parts), int), start, start + [len(part) for part in parts])


@pytest.mark.parametrize(
    "expected",
    [
        ["Smith et al. (2010) did so, e.g. In Fig. 2.", "It gave 3.5 points."],
        ["We grew E. coli in vitamin D.", "p53 rose."],
        ['They said "stop."', "Why?", "Nobody knows."],
        ["A line that is\r\nwrapped."],
    ],
)
def test_sentences(expected):
    assert sentences(" ".join(expected)) == expected


def test_a_blank_line_ends_a_sentence():
    assert sentences("A title\r\n\r\nthe abstract") == ["A title", "the abstract"]


@given(st.lists(st.text(max_size=30), max_size=4))
def test_offsets_cut_out_the_tokens_in_any_batch(texts):
    tokens = tokenize(texts)
    cut = [texts[t][a:b] for t, a, b in zip(tokens.text, tokens.start, tokens.end, strict=True)]
    assert cut == [tokens.forms[form] for form in tokens.form]
    alone = [tokenize([text]) for text in texts]
    for name in ("word", "sentence"):
        opens = [step for one in alone for step in np.diff(getattr(one, name), prepend=-1)]
        assert np.diff(getattr(tokens, name), prepend=-1).tolist() == opens


def test_sequences_and_distances():
    mentions = spans("CRFs, a State-of-the-art  tool at 3.5, help BERT-based tagging", "CRFs", "BERT", "tagging")
    instances = Instances(mentions, np.array([0, 1]), np.array([1, 2]))
    assert sequences(instances) == [", a state-of-the-art tool at 3.5 , help", "-based"]
    assert instances.distance.tolist() == [8, 1]


def test_pairs_stay_in_a_sentence_and_do_not_overlap():
    found = pair(spans("neural parsers beat rules. Trees grow.", "neural parsers", "parsers", "rules", "Trees"))
    assert list(zip(found.left, found.right, strict=True)) == [(0, 2), (1, 2)]


def test_a_sentence_with_2000_mentions_has_a_linear_number_of_pairs():
    tokens = tokenize([" , ".join(["gene"] * 2000)])
    first = np.arange(0, len(tokens), 2)
    assert len(pair(Spans.of_tokens(tokens, first, first + 1))) == sum(min(MAX_NEIGHBOURS, n) for n in range(2000))
