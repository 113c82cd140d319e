import numpy as np
import pytest

from relstore.mentions.abbreviations import definitions
from relstore.mentions.naming import name
from relstore.mentions.own_system import system_name
from relstore.mentions.terms import Terms
from relstore.text.spans import Spans
from relstore.text.tokens import tokenize


def named(*marked, terms=None):
    """Name the mentions that the texts mark with <angle brackets>."""
    texts, rows = [], []
    for number, text in enumerate(marked):
        parts = text.replace(">", "<").split("<")
        edges = np.cumsum([len(part) for part in parts])
        rows += [(number, start, end) for start, end in zip(edges[::2], edges[1::2], strict=False)]
        texts.append("".join(parts))
    return name(Spans(tokenize(texts), *np.array(rows, dtype=int).reshape(-1, 3).T), terms)


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("We use conditional random fields (CRFs) here.", "CRF", "conditional random fields"),
        ("We use a CRF (conditional random field) here.", "CRF", "conditional random field"),
        ("It tags parts of speech ( POS ) well.", "POS", "parts of speech"),
        ("An electrocardiogram (ECG; 12 leads) was taken.", "ECG", "electrocardiogram"),
        ("We apply attention-based translation (AT).", "AT", "attention-based translation"),
        ("Levels of interleukin-6 (IL-6) rose.", "IL-6", "interleukin-6"),
        ("It was lower (odds ratio [OR], 0.5).", "OR", "odds ratio"),
    ],
)
def test_definitions(text, short, long):
    assert [definition[:2] for definition in definitions(text)] == [(short, long)]


@pytest.mark.parametrize(
    "text",
    [
        "We use lexical information (Li, 2001).",
        "We use smoothing with a threshold (Smith 2001).",
        "This follows a linear model (Lin et al., 2004).",
        "It was tried on several parsers in a narrow setting (Spanish).",
        "There are two aims: (a) speed and (ii) size (n = 12).",
    ],
)
def test_citations_and_asides_define_nothing(text):
    assert definitions(text) == ()


def test_an_abbreviation_has_its_own_paper_s_meaning():
    names = named(
        "<MM> is rare. We treat <multiple myeloma (MM)> in <MM patients>.",
        "We fit an <MM> (<Markov model>), since <MMs> are simple.",
        "We measure <MM> too.",
    )
    assert names.key == ["multiple myeloma"] * 2 + ["multiple myeloma patient"] + ["markov model"] * 3 + ["mm"]
    assert names.spelling[3:] == ["Markov model"] * 3 + ["MM"]


def test_a_genus_is_written_out_where_the_paper_does():
    names = named(
        "<Escherichia coli> grows. We kill <E. coli>, <E coli> and <resistant E. coli strains>, but not <E. cloacae>.",
        "<Escherichia coli> and <Entamoeba coli> differ, so what is <E. coli>?",
        "Tonsillar cells are <T cells>. Chronic hepatitis is not <C hepatitis>.",
    )
    assert names.spelling[:4] == ["Escherichia coli"] * 3 + ["resistant Escherichia coli strain"]
    assert [names.key[n] for n in (4, 7, 8, 9)] == ["e. cloacae", "e. coli", "t cell", "c hepatitis"]


def test_spelling():
    names = named(
        "<Neural Networks> for <Chinese Word Segmentation>\n\n<Decision trees> raise <BLEU scores> with"
        " <Hidden Markov Models> on <Universal Dependencies> and <parts of speech>, but not <AIDS> or <bias>."
    )
    assert names.spelling == [
        "neural network",
        "Chinese word segmentation",
        "decision tree",
        "BLEU score",
        "hidden Markov model",
        "Universal Dependencies",
        "part of speech",
        "AIDS",
        "bias",
    ]


def test_our_model_is_the_paper_s_system():
    names = named(
        "Parsing fast\n\nWe present <FooNet>, a parser. Our <model> beats their <model> and our <baseline model>.",
        "Parsing well\n\nThe proposed <method> and <our new approach> beat previously proposed <methods>.",
    )
    assert names.own.tolist() == [False, True, False, False, True, True, False]
    assert names.key == ["foonet", "foonet", "model", "baseline model", "", "", "method"]
    assert names.spelling[1] == "FooNet"
    assert names.spelling[4] == ""


@pytest.mark.parametrize(
    ("text", "system"),
    [
        ("FooNet: Parsing Fast\n\nOur model is fast.", "FooNet"),
        ("Parsing: a survey\n\nOur model is fast.", ""),
        ("SemEval-2020 Task 4: Common Sense\n\nOur model is fast.", ""),
        ("We propose a tagger for tweets, called “Chirp”, which is fast.", "Chirp"),
        ("We introduce a new neural model, TagAll, for tweets.", "TagAll"),
        ("We propose a novel gated span network (GSN) for tweets.", "GSN"),
        ("We propose gated span attention (GSA) for tweets.", "gated span attention"),
        ("We propose a method for machine translation (MT).", ""),
        ("We present an entity linking (EL) system.", ""),
        ("We present English and German results.", ""),
    ],
)
def test_system_name(text, system):
    assert system_name(text) == system


def test_synonyms_share_the_preferred_name():
    terms = Terms([("myocardial infarction", "heart attack"), ("myocardial infarction", "MI")])
    names = named("<Heart attacks> and <MI>.", "We use <mutual information (MI)>. <MI> helps.", terms=terms)
    assert names.spelling == ["myocardial infarction"] * 2 + ["mutual information"] * 2


def test_odd_spans_have_names():
    names = named("We use <support vector machines (SVM>), a<->b, pre<fix>es, a< >space and <" + "long " * 90 + ">.")
    assert names.key[:3] == ["support vector machine", "-", "fix"]
    assert all(0 < len(text) <= 200 for text in names.key + names.spelling)
    assert named("Nothing is marked.", "").key == []
