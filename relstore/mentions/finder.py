"""Find the mentions in raw text: the tagger's, and those that a rule or the user's list of terms is sure of."""

import numpy as np

from relstore.arrays import Bools, Ints, bounds_of, ranges
from relstore.mentions.abbreviations import definitions
from relstore.mentions.general_words import GENERAL_NOUNS, LEADING_WORDS
from relstore.mentions.noise import noise, wordy
from relstore.mentions.own_system import follows_our, system_nouns
from relstore.mentions.plurals import singular
from relstore.mentions.tagger import likely_spans, shipped_tagger, without_overlaps
from relstore.mentions.terms import Terms
from relstore.text.encoder import whole_words
from relstore.text.spans import Spans
from relstore.text.tokens import Tokens, shifted

Places = tuple[Ints, Ints]  # first and stop tokens


def find(tokens: Tokens, terms: Terms | None = None) -> Spans:
    """Mentions that do not overlap and never cross a sentence. Those of a text do not depend on the other texts."""
    barred = noise(tokens)
    places = _tagged(tokens, barred)
    places = _merged(_defined(tokens, places, barred), places)
    if terms:
        places = _merged(_listed(tokens, terms, places, barred), places)
    sure = np.flatnonzero(((system_nouns(tokens) & follows_our(tokens)) | _abbreviations(tokens)) & ~barred)
    return Spans.of_tokens(tokens, *_merged(places, (sure, sure + 1)))


def _tagged(tokens: Tokens, barred: Bools) -> Places:
    first, stop = likely_spans(tokens, shipped_tagger()(tokens), barred)
    leading = tokens.among(LEADING_WORDS) & whole_words(tokens)
    leading |= ~tokens.spread([form[0].isalnum() for form in tokens.forms]) & ~shifted(tokens.attached, -1)
    for _ in range(2):
        first = first + (leading[first] & (stop - first > 1))
    depth = bounds_of(tokens.among({"(", "[", "{"}).astype(np.int8) - tokens.among({")", "]", "}"}))
    sound = (_count(wordy(tokens), first, stop) > 0) & (depth[first] == depth[stop])
    return without_overlaps(first[sound], stop[sound])


def _defined(tokens: Tokens, tagged: Places, barred: Bools) -> Places:
    """Each definition of an abbreviation, with any noun that it modifies: "language model (LM) size".

    As one mention, it leaves no bracket between the entity and what the sentence says of it.
    """
    rows = [(number, d.start, d.end) for number, text in enumerate(tokens.texts) for d in definitions(text)]
    defined = Spans(tokens, *np.array(rows, dtype=np.int64).reshape(-1, 3).T)
    first, stop = defined.first, defined.stop
    around_first, around_stop = _around(len(tokens), tagged)
    first, stop = np.minimum(first, around_first[first]), np.maximum(stop, around_stop[stop])
    kept = (_count(barred, first, stop) == 0) & (tokens.sentence[first] == tokens.sentence[stop - 1])
    return first[kept], stop[kept]


def _abbreviations(tokens: Tokens) -> Bools:
    """Whether each token is a whole word that its own text defines as an abbreviation."""
    number = {form: place for place, form in enumerate(tokens.forms)}
    defined = [
        text * len(number) + number[form]
        for text, found in enumerate(map(definitions, tokens.texts))
        for definition in found
        for form in (definition.short, f"{definition.short}s")
        if form in number and not form[1:].islower()
    ]
    return np.isin(tokens.text * len(number) + tokens.form, defined) & whole_words(tokens)


def _around(size: int, places: Places) -> Places:
    """For each token and the end, the mention that it is in, or else an empty span there."""
    first, stop = np.arange(size + 1), np.arange(size + 1)
    mention, token = ranges(*places)
    first[token], stop[token] = places[0][mention], places[1][mention]
    return first, stop


def _listed(tokens: Tokens, terms: Terms, tagged: Places, barred: Bools) -> Places:
    """The listed terms, but for one that only modifies another noun: "insulin" in "insulin resistance"."""
    first, stop = terms.places(tokens)
    _, tagged_stop = _around(len(tokens), tagged)
    noun = tokens.spread(
        [form.isalpha() and not form.isupper() and singular(form.lower()) not in GENERAL_NOUNS for form in tokens.forms]
    )
    kept = (_count(noun, stop, np.maximum(tagged_stop[first], stop)) == 0) & (_count(barred, first, stop) == 0)
    return first[kept], stop[kept]


def _merged(preferred: Places, others: Places) -> Places:
    return without_overlaps(np.concatenate((preferred[0], others[0])), np.concatenate((preferred[1], others[1])))


def _count(truth: Bools, first: Ints, stop: Ints) -> Ints:
    """How many tokens of each span it is true of."""
    total = bounds_of(truth)
    return total[stop] - total[first]
