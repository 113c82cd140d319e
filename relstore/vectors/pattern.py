"""The pattern representation (Gábor et al. 2016, section 4.1): the features are the patterns within sequences."""

from dataclasses import asdict, dataclass
from typing import Any

from scipy.sparse import csr_array

from relstore.patterns.counts import Counts
from relstore.patterns.miner import Limits, occurrences
from relstore.patterns.stage import patterns_of
from relstore.vectors.couples import CountedRepresentation


@dataclass(frozen=True)
class Pattern(CountedRepresentation):
    limits: Limits | None = None  # by default, those of the corpus's latest `mine`

    def features(self, counts: Counts) -> tuple[csr_array, list[str], dict[str, Any]]:
        limits, patterns = patterns_of(counts, asdict(self.limits) if self.limits else None)
        return counts.table[1] @ occurrences(counts.sequences, patterns.text), patterns.text, asdict(limits)
