"""Read what a sentence states about two of its mentions: whether anything, what, in which direction, and how firmly.

An LSTM reads each sentence once, and a cheap layer scores every pair. For the few pairs that may be related, the model
then points at the word that carries the relation, the trigger, and picks the frame that makes a predicate of it.
`training/statements/network.py` is the torch twin.
"""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from relstore.arrays import Bools, Floats, Ints, bounds_of, ranges
from relstore.instances.pairs import MAX_DISTANCE
from relstore.instances.predicates import Verbs
from relstore.models import Weights, load
from relstore.text.encoder import STATE_STEPS, Encoder, continues_word
from relstore.text.recurrent import on_grid, sentence_states
from relstore.text.spans import Instances
from relstore.text.tokens import HYPHENS

RELATED = 0.4  # an instance is related from this probability up
NEGATED = 0.3  # low, because a missed negation counts as evidence for what the paper denies
HEDGED = 0.5
PROMISING = 0.15  # pairs that the cheap layer scores lower get no second look
BEFORE, AFTER = 12, 2  # a trigger lies at most this many tokens before the left mention, or after the right one
REACH = 14  # the model tells a trigger's distance from a mention up to this many tokens
KEY = 32  # of what the model derives from a token, this many columns serve to find triggers; the rest are counted
BLOCK = 2048  # pairs that are scored together


@dataclass(frozen=True)
class Statements:
    """One value for each instance. Below `RELATED`, the predicate is empty and the truth values are false."""

    related: Floats  # the probability that the sentence states the predicate of exactly these two mentions
    predicate: list[str]  # reads between subject and object: "is evaluated on"
    reversed: Bools  # the right mention is the subject
    negated: Bools
    hedged: Bools


def read(instances: Instances) -> Statements:
    """What each instance states. Mentions that overlap, or lie far apart or in two sentences, state nothing."""
    return _shipped().read(instances)


def readable(instances: Instances) -> Bools:
    mentions, left, right = instances.mentions, instances.left, instances.right
    together = mentions.sentence[left] == mentions.tokens.sentence[mentions.stop[right] - 1]
    return together & (mentions.stop[left] <= mentions.first[right]) & (instances.distance <= MAX_DISTANCE)


def trigger_places(instances: Instances) -> tuple[Ints, Ints, Ints]:
    """Each token that could be an instance's trigger: the instance, the token, and [2, n] codes for where it lies."""
    mentions, left, right = instances.mentions, instances.left, instances.right
    bounds, sentence = mentions.tokens.sentence_bounds, mentions.sentence[left]
    first = np.maximum(mentions.first[left] - BEFORE, bounds[sentence])
    owner, token = ranges(first, np.minimum(mentions.stop[right] + AFTER, bounds[sentence + 1]))
    codes = []
    for number, side in enumerate((left, right)):
        before, after = token - mentions.first[side][owner], token - mentions.stop[side][owner] + 1
        codes.append(np.clip(before, -REACH, 0) + np.clip(after, 0, REACH) + REACH + number * (2 * REACH + 1))
    return owner, token, np.array(codes)


class Reader:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._encoder = Encoder(weights)
        self._frames = weights["frames"].tobytes().decode().split("\n")
        self._predicate = lru_cache(1 << 14)(Verbs(weights["verbs"].tobytes().decode().split("\n")).predicate)

    def read(self, instances: Instances) -> Statements:
        related, flags = np.zeros(len(instances), np.float32), np.zeros((3, len(instances)), bool)
        predicates = [""] * len(instances)
        candidates = np.flatnonzero(readable(instances))
        if len(candidates):
            states = self._states(instances[candidates])
            derived = on_grid(self._layer("token", states))
            related[candidates], promising, pairs = self._score(instances[candidates], states, derived[:, KEY:])
            keys, candidates = np.ascontiguousarray(derived[:, :KEY]), candidates[promising]
            trigger, frame = np.zeros((2, len(instances)), np.int64)
            for first in range(0, len(candidates), BLOCK):
                block = candidates[first : first + BLOCK]
                found = self._look(instances[block], pairs[first : first + BLOCK], states, keys)
                related[block], trigger[block], frame[block], flags[:, block] = found
            chosen = np.flatnonzero(related >= RELATED)
            phrases = self._phrases(instances[chosen], trigger[chosen], frame[chosen])
            for place, phrase in zip(chosen.tolist(), phrases, strict=True):
                predicates[place] = phrase
            related[chosen[[not phrase for phrase in phrases]]] = 0
        return Statements(related, predicates, *(flags & (related >= RELATED)))

    def _layer(self, name: str, inputs: Floats) -> Floats:
        outputs = inputs @ self._weights[name]
        outputs += self._weights[f"{name}_bias"]
        return outputs

    def _states(self, instances: Instances) -> Floats:
        forms = self._encoder.forms(instances.tokens.forms) / STATE_STEPS
        sentences = np.unique(instances.mentions.sentence[instances.left])
        return sentence_states(instances.tokens, sentences, self._layer("gates", forms), self._weights["recurrent"])

    def _score(self, instances: Instances, states: Floats, marks: Floats) -> tuple[Floats, Bools, Floats]:
        """Each pair's first probability, which pairs are promising, and the vectors of those.

        Besides the two mentions, a pair's vector has the totals of the marks between them: the model learns to mark
        what parts two mentions, such as a finite verb.
        """
        mentions, (start, stop) = instances.mentions, instances.between
        ends = np.concatenate((states[mentions.first], states[mentions.stop - 1]), axis=1)
        lefts, rights = self._layer("left", ends), self._layer("right", ends)
        totals = np.zeros((len(marks) + 1, marks.shape[1]), np.uint32)  # these may wrap: differences stay right
        np.cumsum((np.maximum(marks, 0) * STATE_STEPS).astype(np.uint32), axis=0, out=totals[1:])
        scores, vectors = [], []
        for first in range(0, len(instances), BLOCK):
            block = slice(first, first + BLOCK)
            between = (totals[stop[block]] - totals[start[block]]).astype(np.float32)
            pairs = on_grid(np.tanh(between / STATE_STEPS)) @ self._weights["between"]
            pairs += self._weights["distance"][instances.distance[block]]
            pairs += lefts[instances.left[block]]
            pairs += rights[instances.right[block]]
            pairs = on_grid(np.maximum(pairs, 0, out=pairs))
            scores.append(_sigmoid(self._layer("first", pairs)[:, 0]))
            vectors.append(pairs[scores[-1] >= PROMISING])
        score = np.concatenate(scores)
        return score, score >= PROMISING, np.concatenate(vectors)

    def _look(
        self, instances: Instances, pairs: Floats, states: Floats, keys: Floats
    ) -> tuple[Floats, Ints, Ints, Bools]:
        """Each pair's probability, trigger, frame, and whether it is reversed, negated and hedged."""
        owner, token, codes = trigger_places(instances)
        queries = on_grid(self._layer("query", pairs))
        fit = np.einsum("ij,ij->i", keys[token], np.ascontiguousarray(queries[:, :KEY])[owner])
        fit += queries[owner, KEY + codes[0]] + queries[owner, KEY + codes[1]]
        starts = bounds_of(np.bincount(owner))[:-1]
        fit -= np.maximum.reduceat(fit, starts)[owner]
        best = np.minimum.reduceat(np.where(fit == 0, np.arange(len(fit)), len(fit)), starts)
        triggers: Floats = states[token[best]]
        hidden = self._layer("second", np.concatenate((pairs, triggers), axis=1))
        from_left, from_right = codes[:, best]
        hidden += self._weights["places"][from_left] + self._weights["places"][from_right]
        outputs = self._layer("output", on_grid(np.maximum(hidden, 0, out=hidden)))
        related, negated, hedged = _sigmoid(outputs[:, :3]).T
        choices = outputs[:, 3:]  # each frame twice: with the left mention as its subject, then with the right
        frame, reverse = np.divmod(choices.argmax(axis=1), 2)
        doubt = np.exp(choices - choices.max(axis=1, keepdims=True)).sum(axis=1) * np.add.reduceat(np.exp(fit), starts)
        return related / doubt, token[best], frame, np.array([reverse == 1, negated >= NEGATED, hedged >= HEDGED])

    def _phrases(self, instances: Instances, trigger: Ints, frame: Ints) -> list[str]:
        tokens, mentions = instances.tokens, instances.mentions
        words = np.array([*tokens.lowercase_forms, ""], dtype=object)
        hyphenated = continues_word(tokens)[trigger] & tokens.among(HYPHENS)[trigger - 1]
        prefix, word = np.where(hyphenated, tokens.form[trigger - 2], -1), tokens.form[trigger]
        for side in (instances.left, instances.right):  # no word serves both in a mention and in the predicate
            word = np.where((mentions.first[side] <= trigger) & (trigger < mentions.stop[side]), -1, word)
        frames = [self._frames[number] for number in frame.tolist()]
        return list(map(self._predicate, frames, words[word], words[prefix], strict=True))


def _sigmoid(values: Floats) -> Floats:
    return (1 + np.tanh(values / 2)) / 2


@cache
def _shipped() -> Reader:
    return Reader(load("statements"))
