"""Keep what a model derives from each form, since most of a batch's forms were in the batch before."""

import threading
from collections.abc import Callable, Sequence

import numpy as np

from relstore.arrays import Floats

CAPACITY = 60_000  # forms. Once it is reached, all are forgotten.


class Remembered:
    """Stands for a function that gives one row for each form, whichever other forms come with it."""

    def __init__(self, rows_of: Callable[[Sequence[str]], Floats]) -> None:
        self._rows_of = rows_of
        self._place: dict[str, int] = {}
        self._rows = np.zeros((0, 0), np.float32)
        self._lock = threading.Lock()

    def __call__(self, forms: Sequence[str]) -> Floats:
        if not 0 < len(forms) <= CAPACITY:
            return self._rows_of(forms)
        with self._lock:
            if len(self._place) + len(forms) > CAPACITY:
                self._place = {}
            if new := [form for form in dict.fromkeys(forms) if form not in self._place]:
                rows, known = self._rows_of(new), len(self._place)
                if not len(self._rows):
                    self._rows = np.empty((CAPACITY, rows.shape[1]), np.float32)
                self._rows[known : known + len(new)] = rows
                self._place.update(zip(new, range(known, known + len(new)), strict=True))
            return self._rows[[self._place[form] for form in forms]]
