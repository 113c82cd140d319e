"""Which pairs of mentions are instances."""

import numpy as np

from relstore.arrays import ranges
from relstore.text.spans import Instances, Spans

MAX_DISTANCE = 30  # words between the mentions
MAX_NEIGHBOURS = 12  # a mention pairs with this many after it at most, so that a long sentence costs linear time


def pair(mentions: Spans) -> Instances:
    """All pairs of mentions that lie near each other in a sentence and do not overlap."""
    place = mentions.start + mentions.tokens.text_offsets[mentions.text]
    first = np.searchsorted(place, place + (mentions.end - mentions.start))
    stop = np.searchsorted(mentions.sentence, mentions.sentence, side="right")
    near = Instances(mentions, *ranges(first, np.minimum(stop, first + MAX_NEIGHBOURS)))
    return near[near.distance <= MAX_DISTANCE]
