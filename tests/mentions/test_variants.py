import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relstore.mentions.generality import is_general, specificity
from relstore.mentions.plurals import singular
from relstore.mentions.variants import key_of


def listed(text):
    return [item.strip() for item in text.split(",")]


@pytest.mark.parametrize(
    "variants",
    [
        ["hidden Markov model", "Hidden-Markov Models", "HIDDEN MARKOV MODELS", "the hidden  Markov\nmodels"],
        ["pre-training", "pretraining", "Pre‐Training", "pre training"],
        ["data set", "datasets", "data-sets"],
        ["IL-6", "IL6", "il 6"],
        ["HMM", "HMMs", "HMM's", "hmm"],
        ["part-of-speech", "parts of speech"],
        ["Alzheimer's disease", "Alzheimer’s Disease", "Alzheimer disease"],
        ["parallel corpus", "parallel corpora"],
        ["AIDS", "aids"],
        ["classiﬁer", "“classifiers”"],
        ["anti-tumour behaviours", "antitumor behavior"],
        ["gastro-oesophageal reflux", "gastrooesophageal reflux", "gastroesophageal reflux"],
        ["ischaemic paediatric diarrhoea", "ischemic pediatric diarrhea"],
        ["randomised multi-centre programme", "randomized multicenter program"],
        ["Dialogue Summarisation", "dialog summarization"],
        ["role labelling analysers", "role labeling analyzer"],
    ],
)
def test_variants_share_a_key(variants):
    assert len({key_of(variant) for variant in variants}) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [("AIDS", "aid"), ("C", "C++"), ("CD4", "CD4+"), ("Cl", "Cl-"), ("IL-1", "IL-10"), ("news", "new"), ("POS", "PO")],
)
def test_different_things_do_not(one, other):
    assert key_of(one) != key_of(other)


@pytest.mark.parametrize(
    "word",
    listed("four, contour, aerial, supervised, promising, denoising, exercise, controlled, phytoestrogen, genre"),
)
def test_a_word_with_one_spelling_is_its_own_key(word):
    assert key_of(word) == word


@pytest.mark.parametrize(
    "pair",
    listed("""
    biases:bias, bias:bias, analyses:analysis, bases:base, viruses:virus, causes:cause, headaches:headache,
    caches:cache, approaches:approach, ontologies:ontology, diabetes:diabetes, semantics:semantics,
    metrics:metric, LMs:LM, doses:dose, SARS:SARS, Corpora:Corpus, classes:class, status:status,
    species:species, gases:gas, lenses:lens, ties:tie, MetaTS:MetaTS
"""),
)
def test_singular(pair):
    plural, expected = pair.split(":")
    assert singular(plural) == expected


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(), st.integers(1, 100))
def test_any_text_has_a_short_key(text, times):
    key = key_of(text * times)
    assert 0 < len(key) <= 200
    assert is_general(key) in (True, False)


@pytest.mark.parametrize(
    "text",
    listed("""
    results, approach, use, new method, previous work, effects, study, lack, state-of-the-art models,
    experimental results, significant improvements, wide range of applications, Table 2, 95%, two groups, it,
    follow-up, 3 months, group II, training data,
    95% confidence intervals
"""),
)
def test_general(text):
    assert is_general(key_of(text))


@pytest.mark.parametrize(
    "text",
    listed("""
    accuracy, blood pressure, BLEU, language model, response rate, feature selection, quality of life,
    adverse events, NO activity, IL-6, F1, aspirin, risk of stroke, AIDS, hearing aids, p53
"""),
)
def test_of_interest(text):
    assert not is_general(key_of(text))


@pytest.mark.parametrize(
    ("vague", "particular"),
    [
        ("oral agents", "antiarthritic agents"),
        ("neural model", "hidden Markov model"),
        ("treated patients", "headache"),
        ("simple parser", "chart parser"),
        ("ceramic material", "zirconia"),
    ],
)
def test_specificity(vague, particular):
    assert 0 < specificity(key_of(vague)) < specificity(key_of(particular)) <= 1
