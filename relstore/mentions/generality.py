"""Which entities are too general to be of interest in any field."""

import re
from itertools import pairwise

from relstore.mentions import general_words as lists
from relstore.mentions.variants import key_of


def _keys(*word_lists: frozenset[str]) -> frozenset[str]:
    return frozenset(key_of(word) for words in word_lists for word in words if "-" not in word)


def _phrases(text: str) -> frozenset[str]:
    return frozenset(map(key_of, text.split(",")))


FUNCTION = _keys(lists.FUNCTION_WORDS) - {"no", "us", "who"}  # in a key, these are acronyms
MODIFIERS = FUNCTION | _keys(lists.EMPTY_MODIFIERS, lists.VAGUE_MODIFIERS, lists.NUMBER_WORDS, lists.UNITS)
HEADS = MODIFIERS | _keys(lists.GENERAL_NOUNS)
PEOPLE = _keys(lists.PEOPLE)
CLASSES = HEADS | _keys(lists.CLASS_NOUNS)
WEAK_MODIFIERS = MODIFIERS | _keys(lists.BROAD_MODIFIERS)
# Two general nouns together are mostly a term, and a vague modifier mostly makes none. These are the exceptions.
TERMS = _phrases("""
    active site, adverse effect, adverse event, big data, clinical trial, complex network, complex system,
    formal method, open source, quality of life, standard model
""")
GENERAL_PHRASES = _phrases("""
    benchmark dataset, case report, case study, composite outcome, confidence interval, control group, control subject,
    data point, disease state, end point, error analysis, followup period, hazard ratio, literature review,
    model performance, odds ratio, outcome measure, p value, patient group, patient population, relative risk,
    search term, standard deviation, standard error, starting point, statistical analysis, statistical significance,
    system performance, test data, test result, test set, time point, training data, training process, training set,
    treatment effect, treatment group, treatment option, treatment period, use case
""")
LABELLED_PART = re.compile(r"(?:group|arm|phase|part|study|experiment) (?:[a-e]|i+v?)")  # "group II", "arm B"
# A key joins a number to the word before it, as in "table2".
NUMBER = re.compile(r"(?<!\S)[\W\d]+(?!\S)|(?<=[a-z]{3})\d[\W\d]*(?!\S)")


def is_general(key: str) -> bool:
    """Whether each noun phrase in the key is a general noun with only vague modifiers: "lack of previous work"."""
    words = NUMBER.sub("", key.replace("state of the art", "sota")).split()
    ending = " ".join(words[-2:])
    if len(key) < 2 or not words or LABELLED_PART.fullmatch(key):
        return True
    if ending in GENERAL_PHRASES:
        return MODIFIERS.issuperset(words[:-2])
    if words[-1] not in HEADS or key in TERMS or ending in TERMS:
        return False
    return all(word in MODIFIERS or (word in HEADS and after in FUNCTION) for word, after in pairwise(words))


def specificity(key: str) -> float:
    """How particular a thing the key names, from 0 to 1: "oral agent" says less than "antiarthritic agent"."""
    *modifiers, noun = key.split() or [""]
    if noun in PEOPLE:
        return 0.1
    opening = 0.6 if modifiers and modifiers[0] in MODIFIERS else 1
    if noun not in CLASSES or " ".join([*modifiers[-1:], noun]) in TERMS:
        return opening
    telling = sum(0.5 if word in CLASSES else 1 for word in modifiers if word not in WEAK_MODIFIERS)
    return opening * min(0.1 + 0.35 * telling, 0.8)
