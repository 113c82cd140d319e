"""The small network that gives each instance a vector of its relation. It learned from `teacher.Teacher` alone.

Each token of the window gets a vector of its form and its place, and a convolution joins it with its neighbours.
These are summed within five groups (before, left mention, between, right mention, after) and go through two layers.
As in `text.encoder`, states are whole numbers and weights lie on a grid, so a vector is the same in any batch.
`distil.py` holds the torch twin.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.sparse import csr_array

from relstore.arrays import Floats, Ints, bounds_of, ranges, unit_rows
from relstore.models import Weights, load
from relstore.text.encoder import STATE_STEPS, layer, piece_vectors, trait_rows, windows
from relstore.text.remembered import Remembered
from relstore.text.spans import Instances
from relstore.vectors.window import window

GROUPS = 5
GROUP_OF_PART = np.array([0, 1, 2, 2, 3, 4])
PLACES = 6  # a token's distance from either end of its group counts up to this
BLOCK = 256  # instances that go through all layers together, so that they stay in the processor's cache


@dataclass(frozen=True)
class Reading:
    """The tokens of some instances' windows, end to end."""

    form: Ints  # an index into the forms that `read` returns
    sizes: Ints  # for each instance, the number of tokens in each group

    def __len__(self) -> int:
        return len(self.sizes)

    def layout(self) -> tuple[Ints, Ints, Ints, Floats]:
        """For each token: it and its neighbours, its row in the table of places, its group, and its weight there."""
        sizes = self.sizes.ravel()
        group, place = ranges(np.zeros_like(sizes), sizes)
        from_start, from_end = np.minimum(place, PLACES - 1), np.minimum(sizes[group] - 1 - place, PLACES - 1)
        row = ((group % GROUPS) * PLACES + from_start) * PLACES + from_end
        return windows(group // GROUPS, 1), row, group, sizes[group].astype(np.float32) ** -0.5


def read(instances: Instances) -> tuple[Reading, list[str]]:
    """What the student sees of the instances, and the forms that occur in it."""
    tokens = instances.tokens
    first, stop = (np.stack(ends, axis=1) for ends in zip(*window(instances).parts, strict=True))
    form = tokens.form[ranges(first.ravel(), stop.ravel())[1]]
    used = np.bincount(form) > 0
    sizes = (stop - first) @ np.eye(GROUPS, dtype=np.int64)[GROUP_OF_PART]
    return Reading((np.cumsum(used) - 1)[form], sizes), [tokens.forms[number] for number in np.flatnonzero(used)]


def form_inputs(forms: Sequence[str], weights: Weights) -> tuple[Floats, Ints]:
    """For each form, the vectors of its pieces, and the rows of `traits` for its shape and its endings."""
    return piece_vectors(forms), trait_rows(forms, len(weights["traits"]))[:, :3]


class Student:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._traits = np.rint(weights["traits"] * STATE_STEPS)
        places = np.rint((weights["from_start"] + weights["from_end"]) * STATE_STEPS)
        self._places = places.reshape(GROUPS * PLACES**2, -1)
        self._forms = Remembered(self._form_vectors)

    def encode(self, instances: Instances) -> Floats:
        """Unit vectors of shape (instances, 2, dimensions): with the left mention as head, then with the right."""
        vectors = np.empty((len(instances), 2, self._weights["output"].shape[1] // 2), np.float32)
        if not len(instances):
            return vectors
        reading, forms = read(instances)
        table, bounds = self._convolved(forms), bounds_of(reading.sizes.sum(axis=1))
        for first in range(0, len(reading), BLOCK):
            stop = min(first + BLOCK, len(reading))
            block = Reading(reading.form[bounds[first] : bounds[stop]], reading.sizes[first:stop])
            vectors[first:stop] = unit_rows(self._block(block, table).reshape(len(block), 2, -1))
        return vectors

    def _layer(self, name: str, inputs: Floats) -> Floats:
        return layer(inputs, self._weights[name], self._weights[f"{name}_bias"])

    def _form_vectors(self, forms: Sequence[str]) -> Floats:
        pieces, traits = form_inputs(forms, self._weights)
        hidden = self._layer("pieces", np.rint(pieces * STATE_STEPS))
        return np.rint(hidden @ self._weights["forms"]) + self._traits[traits].sum(axis=1)

    def _convolved(self, forms: list[str]) -> Floats:
        """What each input adds to the convolution as the token before, at and after: three rows for each.

        The inputs are the places, then the forms, then nothing. Adding six of these rows is far less work than the
        convolution's product.
        """
        inputs = np.vstack((self._places, self._forms(forms), np.zeros_like(self._places[:1])))
        kernel = self._weights["convolution"]
        return (inputs @ np.hstack(np.split(kernel, 3))).reshape(-1, kernel.shape[1])

    def _block(self, reading: Reading, table: Floats) -> Floats:
        neighbours, place, _, weight = reading.layout()
        inputs = np.full((len(place) + 1, 2), len(table) // 3 - 1)
        inputs[:-1, 0], inputs[:-1, 1] = place, reading.form + len(self._places)
        rows = (3 * inputs.take(neighbours, axis=0) + np.arange(3)[:, None]).ravel()
        chosen = csr_array(
            (np.ones(len(rows), np.float32), rows, 6 * np.arange(len(place) + 1)), (len(place), len(table))
        )
        states = layer(chosen, table, self._weights["convolution_bias"])
        pooled = csr_array((weight, np.arange(len(place)), bounds_of(reading.sizes.ravel()))) @ states
        hidden = self._layer("first", np.rint(pooled, out=pooled).reshape(len(reading), -1))
        hidden += self._layer("second", hidden)
        return hidden @ self._weights["output"] + self._weights["output_bias"] * STATE_STEPS


@cache
def shipped_student() -> Student:
    return Student(load("context"))
