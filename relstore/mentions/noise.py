"""What is never part of a mention: section labels, citations, amounts, links and LaTeX."""

import re

import numpy as np

from relstore.arrays import Bools, ranges
from relstore.mentions.general_words import FUNCTION_WORDS, NUMBER_WORDS, UNITS, words
from relstore.text.spans import Spans
from relstore.text.tokens import Tokens, shifted

LABEL_WORDS = words("""
    abstract aim aims analysis and author authors availability background collection conclusion conclusions context
    criteria data design discussion extraction finding findings funding goal hypothesis implications importance
    interpretation intervention interventions introduction keywords limitations main material materials measure
    measurement measurements measures method methodology methods motivation objective objectives of outcome outcomes
    participants patients population primary purpose rationale registration relevance research result results reviewer
    reviewers s search selection setting settings significance source sources strategy study subjects summary synthesis
    the trial ' /
""")
LONGEST_LABEL = 5  # tokens
UNIT_FORMS = UNITS | words("mL dL mmHg mM nM kDa IU")
LOWER_EMPTY = NUMBER_WORDS | FUNCTION_WORDS | words("i ii iii iv n p x")
EMPTY = LOWER_EMPTY | {word.capitalize() for word in LOWER_EMPTY} | UNIT_FORMS
NO_WORD = re.compile(rf"[\W_]|\d+(?:{'|'.join(sorted(UNITS))}|[kKMBx]|s|st|nd|rd|th)?")
# Each pattern, with what a text must hold for the search to be worth its time.
MARKUP = [
    ("://", re.compile(r"\b\w{2,8}://\S+")),
    ("www.", re.compile(r"\bwww\.\S+")),
    ("github.", re.compile(r"\bgithub\.(?:com|io)\S*")),
    ("@", re.compile(r"(?<!\S)[\w.+-]{1,64}@[\w-]+\.[\w.-]+")),
    ("(ABSTRACT TRUNCATED", re.compile(r"\(ABSTRACT TRUNCATED[^()]{0,20}\)")),
    ("$", re.compile(r"\$(?=\S)[^$\n]{1,200}(?<=\S)\$(?!\d)")),
    ("\\", re.compile(r"\\(?:(?:\w*cite\w*|ref|url|footnote)\{[^{}]{0,200}\}|[A-Za-z]+\{?)")),
]


def noise(tokens: Tokens) -> Bools:
    return _labels(tokens) | _citations(tokens) | _amounts(tokens) | _markup(tokens)


def wordy(tokens: Tokens) -> Bools:
    """Whether each token is more than a number, a unit or a mark. A mention needs one that is."""
    return tokens.spread([form not in EMPTY and NO_WORD.fullmatch(form) is None for form in tokens.forms])


def _labels(tokens: Tokens) -> Bools:
    """Words such as "MAIN RESULTS" that open a sentence and end in a colon."""
    colon, known = tokens.among({":"}), tokens.among(LABEL_WORDS)
    label = np.zeros(len(tokens), dtype=bool)
    last = np.flatnonzero(known & shifted(colon, -1))
    first = tokens.sentence_bounds[tokens.sentence[last]]
    for a, b in zip(first.tolist(), (last + 2).tolist(), strict=True):
        if b - a <= LONGEST_LABEL + 1:
            words = [tokens.forms[form] for form in tokens.form[a : b - 1]]
            label[a:b] = known[a : b - 1].all() or "".join(words).isupper()
    return label


def _citations(tokens: Tokens) -> Bools:
    """The names and years in "Li et al.", "Li and Ng (2003)" and "(Li, 2003)", and the number in "[12]"."""
    surname = tokens.spread([form.istitle() and form.isalpha() and len(form) > 1 for form in tokens.forms])
    year = tokens.spread(
        [form[:2] in ("19", "20") and re.fullmatch(r"\d{4}[a-z]?", form) is not None for form in tokens.forms]
    )
    et = tokens.among({"et"}) & shifted(tokens.among({"al"}), -1)
    year &= shifted(tokens.among({")", ";", ",", "]"}), -1)
    dated = shifted(year, -2) & shifted(tokens.among({"(", "["}), -1)
    bracketed = shifted(year, -2) & shifted(tokens.among({","}), -1)
    author = surname & (shifted(et, -1) | dated | bracketed)
    joint = tokens.among({"and", "&", "-"}) & shifted(author, -1) & shifted(surname, 1)
    opens = (
        tokens.among({"["}) & ~tokens.attached & shifted(tokens.spread([form.isdigit() for form in tokens.forms]), -1)
    )
    opens &= shifted(tokens.among({"]", ",", "–"}), -2)
    return author | joint | shifted(joint, -1) | et | shifted(et, 1) | opens


def _amounts(tokens: Tokens) -> Bools:
    """The words of "2.5 mg" and "3-6%", but not those of "24-h"."""
    number = tokens.spread([form.isdigit() for form in tokens.forms])
    unit = tokens.spread([form in UNIT_FORMS for form in tokens.forms]) & shifted(number, 1)
    unit |= tokens.among({"hg"}) & shifted(tokens.among({"mm"}), 1)
    return np.isin(tokens.word, tokens.word[unit | shifted(unit, -1)])


def _markup(tokens: Tokens) -> Bools:
    places = [
        (number, *found.span())
        for number, text in enumerate(tokens.texts)
        for sign, pattern in MARKUP
        if sign in text
        for found in pattern.finditer(text)
    ]
    markup = np.zeros(len(tokens), dtype=bool)
    if places:
        spans = Spans(tokens, *np.array(sorted(places)).T)
        markup[ranges(spans.first, spans.stop)[1]] = True
    return markup
