"""Mentions and instances as arrays over a batch of tokens: what every model reads."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from relstore.arrays import Bools, Ints
from relstore.text.tokens import Tokens


@dataclass(frozen=True)
class Spans:
    """Stretches of text, ordered by text, start and end. They may overlap, and may begin or end inside a token."""

    tokens: Tokens
    text: Ints  # an index into tokens.texts
    start: Ints  # in characters
    end: Ints

    @classmethod
    def of_tokens(cls, tokens: Tokens, first: Ints, stop: Ints) -> Self:
        return cls(tokens, tokens.text[first], tokens.start[first], tokens.end[stop - 1])

    def __len__(self) -> int:
        return len(self.text)

    @cached_property
    def first(self) -> Ints:
        """The first token that each span touches."""
        tokens, offsets = self.tokens, self.tokens.text_offsets
        first = np.searchsorted(tokens.end + offsets[tokens.text], self.start + offsets[self.text], side="right")
        return np.minimum(first, tokens.bounds[self.text + 1] - 1)

    @cached_property
    def stop(self) -> Ints:
        """The token after the last that each span touches. A span has at least one token."""
        tokens, offsets = self.tokens, self.tokens.text_offsets
        stop = np.searchsorted(tokens.start + offsets[tokens.text], self.end + offsets[self.text])
        return np.maximum(stop, self.first + 1)

    @cached_property
    def sentence(self) -> Ints:
        """The sentence in which each span starts."""
        return self.tokens.sentence[self.first]

    def strings(self) -> list[str]:
        places = zip(self.text.tolist(), self.start.tolist(), self.end.tolist(), strict=True)
        return [self.tokens.texts[text][start:end] for text, start, end in places]


@dataclass(frozen=True)
class Instances:
    """Pairs of mentions in one text, ordered by `left`, then `right`, with left < right.

    The mentions of a given couple may overlap or lie in different sentences.
    """

    mentions: Spans
    left: Ints  # an index into `mentions`
    right: Ints

    def __len__(self) -> int:
        return len(self.left)

    def __getitem__(self, chosen: Ints | Bools | slice) -> Self:
        return replace(self, left=self.left[chosen], right=self.right[chosen])

    @property
    def tokens(self) -> Tokens:
        return self.mentions.tokens

    @cached_property
    def between(self) -> tuple[Ints, Ints]:
        """The first token between the mentions and the one after the last: equal where there is none."""
        first = self.mentions.stop[self.left]
        return first, np.maximum(self.mentions.first[self.right], first)

    @cached_property
    def distance(self) -> Ints:
        """How many words lie between the mentions. A punctuation mark counts as one."""
        first, stop = self.between
        word = self.tokens.word
        return np.where(stop > first, word[stop - 1] - word[np.minimum(first, stop - 1)] + 1, 0)
