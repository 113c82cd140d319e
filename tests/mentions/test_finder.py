import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relstore.mentions.finder import find
from relstore.mentions.naming import name
from relstore.mentions.tagger import without_overlaps
from relstore.mentions.terms import Terms
from relstore.models import load
from relstore.text.encoder import Encoder
from relstore.text.tokens import tokenize

PARSING = "We use conditional random fields (CRFs) for named entity recognition. Our model outperforms a decision tree."
MEDICINE = "BACKGROUND: Metformin lowered blood pressure by 12% in patients with type 2 diabetes (p < 0.05)."


def found(text, terms=None):
    return find(tokenize([text]), terms).strings()


def test_computing():
    assert found(PARSING) == ["conditional random fields (CRFs)", "named entity recognition", "model", "decision tree"]


def test_medicine():
    assert [text for text in found(MEDICINE) if text != "patients"] == [
        "Metformin",
        "blood pressure",
        "type 2 diabetes",
    ]


def test_a_defined_abbreviation_is_always_found():
    text = "We train a Markov model (MM) on speech. The MM is fast, and MMs are 5 mm long."
    assert [mention for mention in found(text) if "mm" in mention.lower()] == ["Markov model (MM)", "MM", "MMs"]


def test_a_mention_leaves_out_the_verb_and_the_dose():
    text = "Ramipril 5 mg was effective in reducing diastolic blood pressure by 4 mm Hg."
    assert found(text) == ["Ramipril", "diastolic blood pressure"]


def test_a_field_that_the_tagger_has_not_seen():
    text = "Social trust predicts voter turnout among young adults."
    assert found(text)[:2] == ["Social trust", "voter turnout"]


def test_a_mention_does_not_open_with_a_loose_symbol():
    assert found("Decision trees improve 😀 speech recognition.") == ["Decision trees", "speech recognition"]


def test_a_definition_stays_with_the_noun_it_modifies():
    text = "Angiotensin-converting enzyme (ACE) inhibitors reduce mortality."
    assert found(text) == ["Angiotensin-converting enzyme (ACE) inhibitors", "mortality"]


@pytest.mark.parametrize(
    ("text", "noise"),
    [
        ("MAIN RESULTS: Aspirin prevents stroke.", "RESULTS"),
        ("Methods: Aspirin prevents stroke.", "Methods"),
        ("The parser is at https://example.org/neural-parser now.", "example"),
        ("We extend the parser of Quill and Marsh (2003).", "Quill"),
        ("We extend the Quill et al. parser.", "Quill"),
        ("We extend a parser (Quill, 2003; Marsh, 2004).", "Marsh"),
        (r"The parser takes $O(n^3 \log n)$ steps \cite{quill}.", "log"),
        (r"We present \textsc{Chirp}, a parser.", "textsc"),
        ("The parser gains 12.5% and 20 mg.", "2"),
    ],
)
def test_noise_is_no_mention(text, noise):
    mentions = found(text)
    assert mentions
    assert not any(noise in mention for mention in mentions)


def test_listed_terms_are_found_where_the_tagger_finds_none():
    text = "They all said that leaving early helps."
    assert "leaving early" not in found(text)
    mentions = found(text, Terms([("Leaving-Early", "Leaving-Early"), ("leukemia", "ALL")]))
    assert "leaving early" in mentions
    assert "all" not in mentions


def test_a_listed_term_does_not_break_up_another_concept():
    terms = Terms([("insulin", "insulin"), ("Crohn disease", "Crohn disease")])
    text = "Obesity causes insulin resistance, raises insulin levels and worsens active Crohn's disease."
    assert found(text, terms) == ["Obesity", "insulin resistance", "insulin", "Crohn's disease"]


def test_the_first_of_overlapping_spans_is_kept():
    first, stop = without_overlaps(np.array([4, 2, 0, 9]), np.array([6, 5, 3, 10]))
    assert (first.tolist(), stop.tolist()) == ([0, 4, 9], [3, 6, 10])


def test_a_sentence_has_the_same_vectors_anywhere():
    encoder = Encoder(load("tagger"))
    alone = encoder(tokenize([MEDICINE]))
    among_others = encoder(tokenize([PARSING, " ".join([MEDICINE] * 80)]))[-80 * len(alone) :]
    assert np.array_equal(among_others, np.tile(alone, (80, 1)))


PARTS = [*PARSING.split(), *MEDICINE.split(), "\n\n", "-", "(", ")", "$", "\\", "😀", "\0", "'s", "our", "[", "et al."]
TEXTS = st.builds(str.join, st.sampled_from([" ", ""]), st.lists(st.sampled_from(PARTS), max_size=30))


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.lists(TEXTS, max_size=4), st.sampled_from([None, Terms([("blood pressure", "tree")])]))
def test_mentions_are_apart_and_depend_on_their_own_text_alone(texts, terms):
    mentions = find(tokenize(texts), terms)
    assert (mentions.first[1:] >= mentions.stop[:-1]).all()
    assert (mentions.tokens.sentence[mentions.stop - 1] == mentions.sentence).all()
    alone = [find(tokenize([text]), terms) for text in texts]
    assert mentions.strings() == [string for spans in alone for string in spans.strings()]
    assert name(mentions, terms).spelling == [spelling for spans in alone for spelling in name(spans, terms).spelling]
