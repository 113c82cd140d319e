"""A text's signature: a row of bits that rules out, at a glance, most words that the text does not have.

Each word sets a bit for its first 2, 3, 5 and 7 characters. `signature_of` in sql/views/87_search.sql finds the same.
"""

from collections.abc import Sequence

import numpy as np

from relstore.arrays import Bools, bounds_of

BITS = 2048
OPENINGS = (2, 3, 5, 7)
PRIME = 1_000_003


def signatures(texts: Sequence[str]) -> Bools:
    """A word is a run of ASCII letters and digits. One also starts after a digit, as PostgreSQL's does in "1.5mg"."""
    encoded = [b" " + text.encode().lower() for text in texts]
    data = np.frombuffer(b"".join(encoded) + b" ", dtype=np.uint8)
    letter, digit = (data >= ord("a")) & (data <= ord("z")), (data >= ord("0")) & (data <= ord("9"))
    in_word = letter | digit
    first = np.flatnonzero((in_word[1:] & ~in_word[:-1]) | (letter[1:] & digit[:-1])) + 1
    text = np.searchsorted(bounds_of(np.array(list(map(len, encoded)), dtype=np.int64)), first, "right") - 1
    found, code = np.zeros((len(texts), BITS), dtype=bool), np.zeros(len(first), dtype=np.int64)
    for place in range(max(OPENINGS)):
        going_on = np.flatnonzero(in_word[first + place])
        first, text = first[going_on], text[going_on]
        code = code[going_on] * 256 + data[first + place]
        if place + 1 in OPENINGS:
            found[text, code % PRIME % BITS] = True
    return found
