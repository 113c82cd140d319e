"""Which entity each mention names. A mention's name depends on its own paper alone."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from relstore.arrays import Bools
from relstore.mentions.abbreviations import Definition, definitions
from relstore.mentions.generality import is_general
from relstore.mentions.own_system import are_own, system_name
from relstore.mentions.species import with_genus
from relstore.mentions.spelling import lowered, spelling_of
from relstore.mentions.terms import Terms
from relstore.mentions.variants import key_of
from relstore.text.spans import Instances, Spans
from relstore.text.tokens import shifted

# A bracket after a space, which an annotator's span may leave open.
ASIDE = re.compile(r"\s[(\[][^()\[\]]*(?:[)\]]|$)")
MAX_TITLE = 300  # characters


@dataclass(frozen=True)
class Names:
    key: list[str]  # the entity's identity
    spelling: list[str]  # how the mention would spell the entity's name
    own: Bools  # "our model": it has the name of the paper's system, or "" twice where the paper names none


def name(mentions: Spans, terms: Terms | None = None) -> Names:
    texts, phrases = mentions.tokens.texts, mentions.strings()
    own, styled = are_own(mentions), _capitals_are_style(mentions).tolist()
    bounds = np.searchsorted(mentions.text, np.arange(len(texts) + 1)).tolist()
    for text, first, stop in zip(texts, bounds, bounds[1:], strict=False):
        if own[first:stop].any():
            system = system_name(text)
            for mention in (first + np.flatnonzero(own[first:stop])).tolist():
                phrases[mention], styled[mention] = system, False
        if defined := definitions(text):
            phrases[first:stop] = _written_out(phrases[first:stop], defined)
        phrases[first:stop] = [
            phrase if phrase.islower() else with_genus(phrase, text) for phrase in phrases[first:stop]
        ]
    names = list(map(_named, phrases, styled, strict=True))
    if terms:
        listed = {phrase: terms.entity(phrase) for phrase in set(phrases)}
        names = [listed[phrase] or plain for phrase, plain in zip(phrases, names, strict=True)]
    return Names([key for key, _ in names], [spelling for _, spelling in names], own)


@lru_cache(maxsize=1 << 16)
def _named(phrase: str, styled: bool) -> tuple[str, str]:
    if not phrase:
        return "", ""
    key = key_of(phrase)
    return key, spelling_of(phrase, styled) or key


def _capitals_are_style(mentions: Spans) -> Bools:
    """Whether each mention is in a title, or opens a sentence and has no second word with a capital."""
    tokens, first = mentions.tokens, mentions.first
    title_ends = np.array(
        [
            text.find("\n\n", 0, MAX_TITLE) if len(text) > MAX_TITLE or "\n\n" in text else len(text)
            for text in tokens.texts
        ],
        dtype=int,
    )
    opens = (tokens.sentence + 1 != shifted(tokens.sentence + 1, 1)) | shifted(tokens.among({":"}), 1)
    return (mentions.start < title_ends[mentions.text]) | opens[first]


def _written_out(phrases: list[str], defined: tuple[Definition, ...]) -> list[str]:
    """The phrases without their definitions in brackets, and with long forms in place of abbreviations."""
    long_forms: dict[str, str] = {}
    for definition in reversed(defined):
        long = spelling_of(definition.long, True)
        long_forms |= {definition.short: long, f"{definition.short}s": long}
    spelt = {definition.long: lowered(definition.long) for definition in defined}

    def write_out(phrase: str) -> str:
        if "(" in phrase or "[" in phrase:
            phrase = ASIDE.sub(lambda aside: "" if _defines(aside[0], defined) else aside[0], phrase)
        if phrase in long_forms:
            return long_forms[phrase]
        return " ".join([long_forms.get(word, word) for word in spelt.get(phrase, phrase).split()]) or phrase

    return [
        phrase if phrase.islower() and "(" not in phrase and phrase not in long_forms else write_out(phrase)
        for phrase in phrases
    ]


def _defines(aside: str, defined: tuple[Definition, ...]) -> bool:
    return any(definition.short in aside or definition.long in aside for definition in defined)


def specific(instances: Instances) -> Bools:
    """Whether neither mention of each instance is general."""
    names = name(instances.mentions)
    general = np.array([is_general(key) for key in names.key], dtype=bool) & ~names.own
    return ~general[instances.left] & ~general[instances.right]
