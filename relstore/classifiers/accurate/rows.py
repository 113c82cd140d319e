"""Lay instances out for an encoder, so that a sentence is read once for all of its couples.

A row holds a sentence, then a prompt for some of its couples: "The A is <mask> <mask> the B." The sentence sees only
itself. A prompt sees the sentence and itself, and is placed as if it alone followed the sentence.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from relstore.arrays import Bools, Ints
from relstore.text.spans import Instances

MAX_SENTENCE = 100  # tokens. In a longer stretch, each couple is read with only its surroundings.
MARGIN = 20  # tokens kept on either side of each mention there
MAX_MENTION = 8  # a prompt repeats this many of a mention's last tokens at most
MAX_TOKEN = 8  # pieces kept of one token
MAX_PIECES = 400  # in a sentence, which keeps a sentence and a prompt within the 512 places of BERT and its kin
MAX_PROMPTS = 12  # in a row
OUTSIDE, BEGINS, INSIDE = 0, 1, 2


@dataclass
class Row:
    pieces: list[int]
    marks: list[int]  # for each piece: OUTSIDE a mention, or BEGINS one, or INSIDE
    parts: list[int]  # for each piece: 0 in the sentence, n in the nth prompt
    places: list[int]
    # An instance, and where its left mention starts and stops, then its right one.
    couples: list[tuple[int, int, int, int, int]] = field(default_factory=list)
    # An instance, whether the prompt names its right mention first, and where the first of the two masks is.
    prompts: list[tuple[int, bool, int]] = field(default_factory=list)


class Layout:
    def __init__(self, instances: Instances, tokenizer: Any) -> None:
        self._instances, self._tokenizer = instances, tokenizer
        tokens, mentions = instances.tokens, instances.mentions
        self._spaced = ~(tokens.attached | tokens.among({".", ",", ";", ":", ")"}))
        self._split = [self._pieces_of([space + form for form in tokens.forms]) for space in ("", " ")]
        self._words = dict(zip(words := ["The", " is", " the", "."], self._pieces_of(words), strict=True))
        edges = np.zeros(len(tokens) + 1, dtype=np.int64)
        np.add.at(edges, mentions.first, 1)
        np.add.at(edges, mentions.stop, -1)
        self._marks = np.where(np.cumsum(edges) > 0, INSIDE, OUTSIDE)
        self._marks[mentions.first] = BEGINS

    def rows(self, chosen: Ints, forwards: Bools, backwards: Bools) -> list[Row]:
        """Rows for the chosen instances. The two masks, over all instances, say which get which prompt."""
        windows = defaultdict(list)
        for instance in chosen.tolist():
            windows[self._window(instance)].append(instance)
        return [row for window, members in windows.items() for row in self._fill(window, members, forwards, backwards)]

    def _pieces_of(self, strings: list[str]) -> list[list[int]]:
        split = self._tokenizer(strings, add_special_tokens=False)["input_ids"]
        return [pieces[:MAX_TOKEN] or [self._tokenizer.unk_token_id] for pieces in split]

    def _ends(self, instance: int) -> tuple[range, range]:
        mentions = self._instances.mentions
        left, right = self._instances.left[instance], self._instances.right[instance]
        return range(mentions.first[left], mentions.stop[left]), range(mentions.first[right], mentions.stop[right])

    def _window(self, instance: int) -> tuple[int, ...]:
        """The tokens that are read for an instance."""
        tokens = self._instances.tokens
        left, right = self._ends(instance)
        last = max(left[-1], right[-1])
        whole = range(
            tokens.sentence_bounds[tokens.sentence[left[0]]], tokens.sentence_bounds[tokens.sentence[last] + 1]
        )
        if len(whole) <= MAX_SENTENCE:
            return tuple(whole)
        near = {token for end in (left, right) for token in range(end[-1] - MARGIN, end.stop + MARGIN)}
        return tuple(sorted(token for token in near if token in whole))

    def _token(self, token: int, spaced: bool) -> list[int]:
        return self._split[int(spaced)][self._instances.tokens.form[token]]

    def _fill(self, window: tuple[int, ...], members: list[int], forwards: Bools, backwards: Bools) -> Iterator[Row]:
        split = [self._token(token, token != window[0] and self._spaced[token]) for token in window]
        if sum(map(len, split)) > MAX_PIECES:
            split = [pieces[: MAX_PIECES // len(window)] for pieces in split]
        pieces, marks, starts = [self._tokenizer.cls_token_id], [OUTSIDE], []
        for token, own in zip(window, split, strict=True):
            starts.append(len(pieces))
            pieces += own
            marks += [int(self._marks[token])] + [INSIDE if self._marks[token] else OUTSIDE] * (len(own) - 1)
        starts.append(len(pieces))
        size = len(pieces) + 1

        def sentence() -> Row:
            return Row([*pieces, self._tokenizer.sep_token_id], [*marks, OUTSIDE], [0] * size, list(range(size)))

        row = sentence()
        for instance in members:
            if len(row.prompts) >= MAX_PROMPTS:
                yield row
                row = sentence()
            left, right = self._ends(instance)
            a, b, c, d = np.searchsorted(window, [left.start, left.stop, right.start, right.stop])
            row.couples.append((instance, starts[a], starts[b], starts[c], starts[d]))
            for turned in [False] * int(forwards[instance]) + [True] * int(backwards[instance]):
                before, after = self._prompt(*((right, left) if turned else (left, right)))
                prompt = [*before, self._tokenizer.mask_token_id, self._tokenizer.mask_token_id, *after]
                row.prompts.append((instance, turned, len(row.pieces) + len(before)))
                row.pieces += prompt
                row.marks += [OUTSIDE] * len(prompt)
                row.parts += [len(row.prompts)] * len(prompt)
                row.places += range(size, size + len(prompt))
        yield row

    def _prompt(self, first: range, second: range) -> tuple[list[int], list[int]]:
        """The pieces before and after the masks."""
        words = self._words
        return words["The"] + self._name(first) + words[" is"], words[" the"] + self._name(second) + words["."]

    def _name(self, mention: range) -> list[int]:
        kept = mention[-MAX_MENTION:]
        pieces = [piece for token in kept for piece in self._token(token, token == kept[0] or self._spaced[token])]
        return pieces[-2 * MAX_MENTION :]


def batches(rows: Iterable[Row], pieces: int) -> list[list[Row]]:
    """Group rows of like length, so that each group, padded, has about that many pieces."""
    groups: list[list[Row]] = [[]]
    for row in sorted(rows, key=lambda row: len(row.pieces)):
        if groups[-1] and (len(groups[-1]) + 0.5) * len(row.pieces) > pieces:
            groups.append([])
        groups[-1].append(row)
    return [group for group in groups if group]
