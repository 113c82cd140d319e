"""The string representation (Gábor et al. 2016, section 4.1): the features are whole sequences."""

from typing import Any

from scipy.sparse import csr_array

from relstore.patterns.counts import Counts
from relstore.vectors.couples import CountedRepresentation


class String(CountedRepresentation):
    def features(self, counts: Counts) -> tuple[csr_array, list[str], dict[str, Any]]:
        return counts.table[1], counts.sequences, {}
