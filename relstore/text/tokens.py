"""Cut a batch of texts into tokens, words and sentences, all at once in numpy.

A token is a run of letters and digits, or one other visible character. A word is a token, or several that
hyphens, apostrophes or decimal marks join with no space: "state-of-the-art" is seven tokens and one word.
"""

import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from relstore.arrays import Bools, Ints, bounds_of

SPACE, LETTER, SYMBOL = 0, 1, 2
HYPHENS = frozenset("-‐‑–")
APOSTROPHES = frozenset("'’")
CLOSERS = frozenset(")]\"'”’")
# A full stop after one of these never ends a sentence.
ABBREVIATIONS = frozenset(
    {"al", "approx", "ca", "cf", "dr", "eg", "eq", "eqs", "fig", "figs", "ie", "mr", "mrs", "pp", "prof", "ref"}
    | {"refs", "resp", "sect", "st", "viz", "vol", "vs"}
)


@dataclass(frozen=True)
class Tokens:
    """The tokens of several texts, end to end. Arrays have one value for each token, unless they say otherwise."""

    texts: Sequence[str]
    bounds: Ints  # text i has the tokens bounds[i]:bounds[i + 1]
    start: Ints  # in characters, within the token's own text
    end: Ints
    form: Ints  # an index into `forms`
    forms: list[str]  # the batch's distinct tokens, as they are written

    def __len__(self) -> int:
        return len(self.form)

    def among(self, lowercase: Collection[str]) -> Bools:
        """Whether each token, in lower case, is one of these."""
        return self.spread([form in lowercase for form in self.lowercase_forms])

    def spread(self, truth_of_forms: Sequence[bool]) -> Bools:
        """Turn one truth value for each of `forms` into one for each token."""
        return np.array(truth_of_forms, dtype=bool)[self.form]

    @cached_property
    def lowercase_forms(self) -> list[str]:
        return [form.lower() for form in self.forms]

    @cached_property
    def text(self) -> Ints:
        """Which text each token is in."""
        return np.repeat(np.arange(len(self.texts)), np.diff(self.bounds))

    @cached_property
    def text_offsets(self) -> Ints:
        """Where each text starts once all are joined by one character."""
        return bounds_of([len(text) + 1 for text in self.texts])

    @cached_property
    def attached(self) -> Bools:
        """Whether each token follows the one before with no space."""
        return (self.start == shifted(self.end, 1)) & (self.start > 0) & (self.text == shifted(self.text, 1))

    @cached_property
    def word(self) -> Ints:
        """Which word each token is in, counted through the batch."""
        letters = self.spread([form[0].isalnum() for form in self.forms])
        digits = self.spread([form[0].isdigit() for form in self.forms])
        joint = self.among(HYPHENS | APOSTROPHES) & shifted(letters, 1) & shifted(letters, -1)
        joint |= self.among({".", ","}) & shifted(digits, 1) & shifted(digits, -1)
        joint &= self.attached & shifted(self.attached, -1)
        return np.cumsum(~(joint | shifted(joint, 1))) - 1

    @cached_property
    def sentence(self) -> Ints:
        """Which sentence each token is in, counted through the batch."""
        return np.cumsum(self._opens_sentence()) - 1

    @cached_property
    def sentence_bounds(self) -> Ints:
        """Sentence i has the tokens sentence_bounds[i]:sentence_bounds[i + 1]."""
        return bounds_of(np.bincount(self.sentence))

    def _opens_sentence(self) -> Bools:
        lowercase = self.spread([form.islower() and form.isalpha() for form in self.forms])
        short = self.spread([len(form) <= 4 and form.isalpha() for form in self.forms])
        initial = self.spread([len(form) == 1 and form.isalpha() for form in self.forms])
        stop = self.among({"."})
        abbreviated = shifted(self.among(ABBREVIATIONS) | (initial & self.attached & shifted(stop, 1)), 1)
        abbreviated |= shifted(short, 1) & shifted(lowercase, -1)
        final = (stop & ~abbreviated) | (self.among({"?", "!"}) & ~shifted(lowercase, -1))
        final |= shifted(final, 1) & self.attached & self.among(CLOSERS) & ~shifted(lowercase, -1)
        opens = shifted(final, 1) & ~self.attached & ~self.among({",", ";", ":", ".", ")", "]"})
        for token in np.flatnonzero(self.start - shifted(self.end, 1) > 1).tolist():
            opens[token] |= self.texts[self.text[token]].count("\n", self.end[token - 1], self.start[token]) > 1
        opens[self.bounds[:-1][np.diff(self.bounds) > 0]] = True
        return opens


def shifted(values: np.ndarray, by: int) -> np.ndarray:
    """For each place, the value `by` places before it (after it, if negative), and zero past either end."""
    moved = np.roll(values, by, axis=0)
    moved[slice(by) if by >= 0 else slice(by, None)] = 0
    return moved


def tokenize(texts: Sequence[str]) -> Tokens:
    joined = "\n".join(texts) + "\n"
    kind = _kinds(np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), dtype=np.uint32))
    continues = (kind == LETTER) & (shifted(kind, 1) == LETTER)
    start = np.flatnonzero((kind != SPACE) & ~continues)
    end = np.flatnonzero((kind != SPACE) & ~shifted(continues, -1)) + 1
    index: dict[str, int] = {}
    form = [index.setdefault(joined[a:b], len(index)) for a, b in zip(start.tolist(), end.tolist(), strict=True)]
    offsets = bounds_of([len(text) + 1 for text in texts])
    bounds = np.searchsorted(start, offsets)
    base = np.repeat(offsets[:-1], np.diff(bounds))
    return Tokens(texts, bounds, start - base, end - base, np.array(form, dtype=np.int32), list(index))


def _kinds(codes: Ints) -> Ints:
    table = np.zeros(int(codes.max()) + 1, dtype=np.uint8)
    table[codes] = 1
    for code in np.flatnonzero(table).tolist():
        category = unicodedata.category(chr(code))
        letter = category[0] in "LNM" or chr(code) == "\N{SOFT HYPHEN}"
        table[code] = LETTER if letter else SPACE if category[0] in "ZC" or code == 0xFFFD else SYMBOL
    return table[codes]
