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
# The chance that a span needs. In a field that the tagger has not seen, it finds a phrase's edges but doubts the term.
LIKELY_WORD, LIKELY_PHRASE = 0.35, 0.19
# A span that is only possible will do where one of its edges is sure, and just the other is in doubt.
POSSIBLE, SURE = 0.1, 0.6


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


def likely_spans(tokens: Tokens, chances: Floats, barred: Bools) -> tuple[Ints, Ints]:
    """First and stop tokens of the likely spans, likeliest first. Each is whole words of one sentence, none barred."""
    first, stop, chance = _possible_spans(tokens, chances, barred)
    edge = np.maximum(np.bincount(first, chance)[first], np.bincount(stop, chance)[stop])
    needed = np.where(stop - first > 1, LIKELY_PHRASE, LIKELY_WORD)
    likely = np.flatnonzero((chance > needed) | ((chance > POSSIBLE) & (edge > SURE)))
    order = likely[np.argsort(-chance[likely], kind="stable")]
    return first[order], stop[order]


def _possible_spans(tokens: Tokens, chances: Floats, barred: Bools) -> tuple[Ints, Ints, Floats]:
    within_word = continues_word(tokens)
    ends_word = ~shifted(within_word, -1)
    may_go_on = ~shifted(barred, -1) & (shifted(tokens.sentence + 1, -1) == tokens.sentence + 1)
    goes_on = np.where(ends_word, chances[:, 1], 1) * may_go_on
    first = np.flatnonzero((chances[:, 0] > POSSIBLE) & ~within_word & ~barred)
    alive, found = chances[first, 0], []
    for size in range(1, MAX_TOKENS + 1):
        last = first + size - 1
        found.append((first, last + 1, alive * (1 - goes_on[last]) * ends_word[last]))
        alive = alive * goes_on[last]
        first, alive = first[alive > POSSIBLE], alive[alive > POSSIBLE]
    firsts, stops, chance = zip(*found, strict=True)
    return np.concatenate(firsts), np.concatenate(stops), np.concatenate(chance)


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
