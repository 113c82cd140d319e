"""How a table of counts, couples by patterns or by sequences, becomes a table of association values."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from relstore.errors import RelstoreError

ALPHA = 0.75


def freq(counts: csr_array) -> csr_array:
    """The raw counts."""
    return counts


def ppmi(counts: csr_array, alpha: float = ALPHA) -> csr_array:
    """Positive pointwise mutual information with smoothed contexts: equations 1 and 2 of Gábor et al. 2016.

    (1)  PPMIα(e, p) = max(log2(P(e, p) / (P(e) × Pα(p))), 0)
    (2)  Pα(p) = freq(p)^α / Σc freq(c)^α
    """
    exact = counts.astype(np.float64)
    smoothed = exact.sum(axis=0) ** alpha
    pattern_given_couple = exact.data / np.repeat(exact.sum(axis=1), np.diff(exact.indptr))  # P(e, p) / P(e)
    exact.data = np.maximum(np.log2(pattern_given_couple * smoothed.sum() / smoothed[exact.indices]), 0)
    exact.eliminate_zeros()
    return exact.astype(np.float32)


WEIGHTS: dict[str, Callable[[csr_array], csr_array]] = {"freq": freq, "ppmi": ppmi}


def weighting(name: str) -> Callable[[csr_array], csr_array]:
    if name not in WEIGHTS:
        raise RelstoreError(f"There is no weight called {name!r}. Choose from: {', '.join(WEIGHTS)}.")
    return WEIGHTS[name]
