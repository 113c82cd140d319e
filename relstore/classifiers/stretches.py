"""The stretches of tokens around an instance that the small classifiers read."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from relstore.arrays import Floats, Ints, bounds_of
from relstore.text.spans import Instances

ARTICLES = frozenset({"a", "an", "the"})
MAX_LENGTH = 24  # tokens of a stretch that are averaged


@dataclass(frozen=True)
class Stretch:
    """For each instance, the tokens first:stop, which may be none."""

    first: Ints
    stop: Ints

    def head(self, size: int) -> Self:
        return type(self)(self.first, np.minimum(self.first + size, self.stop))

    def tail(self, size: int) -> Self:
        return type(self)(np.maximum(self.stop - size, self.first), self.stop)

    def form_at(self, place: int, form: Ints) -> Ints:
        """The form at that place in each stretch (from its end, if negative), and -1 where it is too short."""
        token = (self.first if place >= 0 else self.stop) + place
        return np.where((token >= self.first) & (token < self.stop), form.take(token, mode="clip"), -1)


@dataclass(frozen=True)
class Parts:
    """Each instance's sentence as its mentions cut it. Articles are left out, so that like phrases line up."""

    before: Stretch
    left: Stretch
    between: Stretch
    right: Stretch
    after: Stretch
    form: Ints  # of each token that the stretches count, with one more at the end

    @classmethod
    def of(cls, instances: Instances) -> Self:
        mentions, tokens = instances.mentions, instances.tokens
        left, right = instances.left, instances.right
        kept = ~tokens.among(ARTICLES)
        rank = bounds_of(kept)
        first, stop, sentences = rank[mentions.first], rank[mentions.stop], rank[tokens.sentence_bounds]
        return cls(
            before=Stretch(sentences[mentions.sentence[left]], first[left]),
            left=Stretch(first[left], stop[left]),
            between=Stretch(stop[left], np.maximum(first[right], stop[left])),
            right=Stretch(first[right], stop[right]),
            after=Stretch(stop[right], np.maximum(sentences[mentions.sentence[right] + 1], stop[right])),
            form=np.concatenate([tokens.form[kept], [-1]]),
        )


def means(vectors: Floats, rows: Ints, first: Ints, stop: Ints) -> Floats:
    """For each i, the mean of vectors[rows[first[i]:stop[i]]], and zeros where that is empty."""
    sizes = np.minimum(stop - first, MAX_LENGTH)
    order = np.argsort(-sizes, kind="stable")
    starts, longer = first[order], len(sizes) - np.cumsum(np.bincount(sizes))
    sums = np.zeros((len(sizes), vectors.shape[1]), dtype=np.float32)
    for place, count in enumerate(longer[:-1].tolist()):
        sums[:count] += vectors.take(rows[starts[:count] + place], axis=0)
    sums /= np.maximum(sizes[order], 1)[:, None].astype(np.float32)
    return sums.take(np.argsort(order), axis=0)


def layout_traits(instances: Instances) -> Ints:
    """Small numbers, each below 8, for how an instance lies among the other mentions. One column for each trait."""
    mentions, tokens = instances.mentions, instances.tokens
    left, right = instances.left, instances.right
    joined = mentions.sentence[1:] == mentions.sentence[:-1]
    gap = np.where(joined, np.searchsorted([0, 1, 2, 3, 6], mentions.first[1:] - mentions.stop[:-1]), 7)
    gap = np.concatenate(([7], gap, [7]))
    words = tokens.word[mentions.stop - 1] - tokens.word[mentions.first] + 1
    paper = mentions.text[left]
    mean_words = np.bincount(mentions.text, words)[paper] / np.bincount(mentions.text)[paper]
    opening = tokens.sentence[tokens.bounds[paper]]
    sentence = mentions.sentence[left] - opening
    traits = [
        np.minimum(mentions_between(instances), 7),
        np.searchsorted([0, 1, 2, 4, 7, 11, 17], instances.distance),
        gap[left],
        gap[right + 1],
        np.minimum(words[left], 4),
        np.minimum(words[right], 4),
        np.searchsorted([1.2, 1.5], mean_words),
        np.minimum(sentence, 7),
    ]
    return np.stack(traits, axis=1)


def mentions_between(instances: Instances) -> Ints:
    """How many other mentions start between the two of each instance."""
    first, stop = instances.between
    return np.searchsorted(instances.mentions.first, stop) - np.searchsorted(instances.mentions.first, first)
