"""A small network that gives each token a vector of the word and its surroundings within the sentence.

Weights and states lie on grids coarse enough for float32 to add their products exactly. So a token's vector is the
same to the last bit in any batch, with any BLAS and any number of threads. `training/encoder.py` is the torch twin.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING
from zlib import crc32

import numpy as np

from relstore.arrays import Bools, Floats, Ints
from relstore.models import Weights
from relstore.text.pieces import shared_pieces
from relstore.text.remembered import Remembered
from relstore.text.tokens import Tokens, shifted

if TYPE_CHECKING:
    from scipy.sparse import csr_array

STATE_STEPS = 64  # states are multiples of 1/64; inside this module they are held as whole numbers
WEIGHT_STEPS = 1024
BLOCK = 768  # tokens that go through all layers together, so that they stay in the processor's cache


class Encoder:
    """Turns tokens into float32[len(tokens), width]. Width, depth and dilations follow from the weights."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._traits = np.rint(weights["traits"] * STATE_STEPS)
        self._joined = np.rint(weights["joined"] * STATE_STEPS)
        self._dilations: list[int] = weights["dilations"].tolist()
        self.forms = Remembered(self._forms)

    def __call__(self, tokens: Tokens) -> Floats:
        forms, joined, reach = self.forms(tokens.forms), continues_word(tokens), sum(self._dilations)
        states = np.empty((len(tokens), forms.shape[1]), dtype=np.float32)
        for first in range(0, len(tokens), BLOCK):
            seen = slice(max(first - reach, 0), first + BLOCK + reach)
            block = forms[tokens.form[seen]]
            block[joined[seen]] += self._joined
            block = self._convolve(block, tokens.sentence[seen])
            np.multiply(block[first - seen.start :][:BLOCK], 1 / STATE_STEPS, out=states[first : first + BLOCK])
        return states

    def _forms(self, forms: Sequence[str]) -> Floats:
        """Each form's vector out of context, in whole steps of 1 / STATE_STEPS."""
        weights = self._weights
        hidden = layer(np.rint(piece_vectors(forms) * STATE_STEPS), weights["hidden"], weights["hidden_bias"])
        vectors = np.rint(hidden @ weights["projection"])
        for rows in trait_rows(forms, len(self._traits)).T:
            vectors += self._traits[rows]
        return vectors

    def _convolve(self, block: Floats, sentence: Ints) -> Floats:
        padded = np.concatenate((block, np.zeros_like(block[:1])))
        layers = zip(self._dilations, self._weights["kernels"], self._weights["kernel_biases"], strict=True)
        for dilation, kernel, bias in layers:
            seen = padded.take(windows(sentence, dilation), axis=0)
            padded[:-1] += layer(seen.reshape(len(block), -1), kernel, bias)
        return padded[:-1]


def layer(inputs: Floats | csr_array, weight: Floats, bias: Floats) -> Floats:
    """A dense layer with a ReLU, from whole steps of 1 / STATE_STEPS to whole steps."""
    outputs = inputs @ weight
    outputs += bias * STATE_STEPS
    return np.rint(np.maximum(outputs, 0, out=outputs), out=outputs)


def windows(sentence: Ints, dilation: int) -> Ints:
    """For each token, the tokens `dilation` before, at and after it. len(sentence) stands for one outside it."""
    size = len(sentence)
    places = np.arange(size)[:, None] + np.array([-dilation, 0, dilation])
    apart = sentence[dilation:] != sentence[:-dilation]
    places[:dilation, 0] = places[-dilation:, 2] = size
    places[dilation:, 0][apart] = places[:-dilation, 2][apart] = size
    return places


def continues_word(tokens: Tokens) -> Bools:
    """Whether each token is in the same word as the one before it."""
    return (tokens.word == shifted(tokens.word, 1)) & tokens.attached


def whole_words(tokens: Tokens) -> Bools:
    """Whether each token is a word by itself."""
    return np.bincount(tokens.word)[tokens.word] == 1


def piece_vectors(forms: Sequence[str]) -> Floats:
    """For each form, the mean of its word pieces' vectors, followed by its last piece's."""
    table = shared_pieces()
    pieces, bounds = table.split(forms)
    sizes = np.diff(bounds)
    last = table.vectors[pieces[bounds[1:] - 1]]
    total = last.copy()
    for place in range(sizes.max(initial=1) - 1):
        longer = np.flatnonzero(sizes > place + 1)
        total[longer] += table.vectors[pieces[bounds[longer] + place]]
    return np.concatenate((total / sizes[:, None].astype(np.float32), last), axis=1)


def trait_rows(forms: Sequence[str], rows: int) -> Ints:
    """For each form, where a table of that many rows keeps its shape, its two endings and the word itself."""
    return np.array([_trait_hashes(form) for form in forms], dtype=np.int64).reshape(-1, 4) % rows


@lru_cache(maxsize=1 << 16)
def _trait_hashes(form: str) -> tuple[int, ...]:
    word = form.lower()
    return tuple(crc32(trait.encode()) for trait in (f"^{shape(form)}", f"2{word[-2:]}", f"3{word[-3:]}", f"={word}"))


def shape(form: str) -> str:
    """The form's capitals, small letters and digits, with long runs cut to two: "Xxx" for "Markov"."""
    kinds = "".join("X" if c.isupper() else "x" if c.isalpha() else "0" if c.isdigit() else c for c in form[:30])
    return re.sub(r"(.)\1\1+", r"\1\1", kinds)[:6]
