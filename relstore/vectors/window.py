"""The stretch of text from which a couple's relation is read. The teacher and the student see the same one."""

from dataclasses import dataclass

import numpy as np

from relstore.arrays import Ints
from relstore.text.spans import Instances

MARGIN = 2  # tokens before the left mention and after the right one, within their sentences
MENTION = 8  # a longer mention is read from its last tokens
OPENING, CLOSING = 8, 14  # a longer stretch between the mentions is read from its first and last tokens

Stretch = tuple[Ints, Ints]  # for each instance, the first token and the one after the last


@dataclass(frozen=True)
class Window:
    """The parts of each instance's window, in the order of the text. Only the mentions are never empty."""

    before: Stretch
    left: Stretch
    opening: Stretch
    closing: Stretch
    right: Stretch
    after: Stretch

    @property
    def parts(self) -> tuple[Stretch, ...]:
        return self.before, self.left, self.opening, self.closing, self.right, self.after


def window(instances: Instances) -> Window:
    mentions, tokens = instances.mentions, instances.tokens
    left_stop, right_stop = mentions.stop[instances.left], mentions.stop[instances.right]
    left = np.maximum(mentions.first[instances.left], left_stop - MENTION)
    right = np.maximum(mentions.first[instances.right], right_stop - MENTION)
    first, stop = instances.between
    middle = np.minimum(first + OPENING, stop)
    sentence_first = tokens.sentence_bounds[tokens.sentence[left]]
    sentence_stop = tokens.sentence_bounds[tokens.sentence[right_stop - 1] + 1]
    return Window(
        before=(np.maximum(left - MARGIN, sentence_first), left),
        left=(left, left_stop),
        opening=(first, middle),
        closing=(np.maximum(stop - CLOSING, middle), stop),
        right=(right, right_stop),
        after=(right_stop, np.minimum(right_stop + MARGIN, sentence_stop)),
    )
