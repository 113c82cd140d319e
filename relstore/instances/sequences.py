"""The words between the two mentions of each instance."""

import numpy as np

from relstore.arrays import bounds_of
from relstore.text.spans import Instances
from relstore.text.tokens import shifted

MAX_WORDS = 8  # Gábor et al.'s limit: an instance with more between its mentions has no sequence


def sequences(instances: Instances) -> list[str]:
    """The words in lower case, joined by single spaces."""
    tokens = instances.tokens
    spaced = tokens.word != shifted(tokens.word, -1)
    forms = tokens.lowercase_forms + [f"{form} " for form in tokens.lowercase_forms]
    form = tokens.form + spaced * len(tokens.forms)
    joined = "".join(np.array(forms, dtype=object)[form].tolist())
    starts = bounds_of(np.array([len(text) for text in forms], dtype=np.int64)[form])
    first, stop = instances.between
    ends = starts[stop] - spaced[stop - 1]
    return [joined[a:b] for a, b in zip(starts[first].tolist(), ends.tolist(), strict=True)]
