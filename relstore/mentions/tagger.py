"""The shipped tagger: how likely each stretch of words is to be a mention.

For each token it gives two chances: that a mention opens there, and that a mention which has got this far goes on.
The chance of a span is that it opens, goes on to its last token, and stops.
"""

from functools import cache

import numpy as np

from relstore.arrays import Bools, Floats, Ints, ranges
from relstore.models import Weights, load
from relstore.text.encoder import Encoder, continues_word
from relstore.text.tokens import Tokens, shifted

MAX_TOKENS = 24
# Well under a half, so that a phrase whose edges are in doubt is still found.
THRESHOLD = 0.2


class Tagger:
    def __init__(self, weights: Weights) -> None:
        self._encoder = Encoder(weights)
        self._head, self._bias = weights["head"], weights["head_bias"]

    def __call__(self, tokens: Tokens) -> Floats:
        """For each token, the chance that a mention opens and the chance that it goes on."""
        return (1 + np.tanh((self._encoder(tokens) @ self._head + self._bias).astype(np.float64) / 2)) / 2


@cache
def shipped_tagger() -> Tagger:
    return Tagger(load("tagger"))


def likely_spans(tokens: Tokens, chances: Floats, barred: Bools, threshold: float = THRESHOLD) -> tuple[Ints, ...]:
    """First and stop tokens of the likely spans, likeliest first. Each is whole words of one sentence, none barred."""
    within_word = continues_word(tokens)
    goes_on = np.where(shifted(within_word, -1), 1, chances[:, 1])
    blocked = shifted(barred, -1) | (shifted(tokens.sentence + 1, -1) != tokens.sentence + 1)
    first = np.flatnonzero((chances[:, 0] > threshold) & ~within_word & ~barred)
    alive, found = chances[first, 0], []
    for size in range(1, MAX_TOKENS + 1):
        last = first + size - 1
        stops = np.where(blocked[last], ~shifted(within_word, -1)[last], 1 - goes_on[last])
        found.append((first, last + 1, alive * stops))
        alive = alive * goes_on[last] * ~blocked[last]
        first, alive = first[alive > threshold], alive[alive > threshold]
    first, stop, chance = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(-chance, kind="stable")[: np.count_nonzero(chance > threshold)]
    return first[order], stop[order]


def without_overlaps(first: Ints, stop: Ints) -> tuple[Ints, Ints]:
    """Keep each span that overlaps no kept span before it in the list. The result is in text order."""
    span, token = ranges(first, stop)
    kept = np.ones(len(first), dtype=bool)
    taken = bytearray(int(stop.max(initial=0)))
    contested = np.unique(span[np.bincount(token)[token] > 1])
    for number, a, b in zip(contested.tolist(), first[contested].tolist(), stop[contested].tolist(), strict=True):
        if any(taken[a:b]):
            kept[number] = False
        else:
            taken[a:b] = b"\1" * (b - a)
    return np.sort(first[kept]), np.sort(stop[kept])
