"""What the representations of Gábor et al. share: a row for each couple, from counts over the whole corpus."""

from abc import abstractmethod
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from relstore.arrays import Bools, Ints
from relstore.instances.selection import Selection, entities
from relstore.matrices import lengths, scale_rows
from relstore.memberships.base import UNASSIGNED, Points
from relstore.memberships.settings import Settings
from relstore.patterns.counts import Counts, couple_numbers
from relstore.store.corpus import Corpus
from relstore.vectors.base import Representation, Represented
from relstore.vectors.weighting import weighting


class CoupleRepresentation(Representation):
    """An instance takes its couple's row, and so its couple's cluster."""

    def represent(self, corpus: Corpus, selection: Selection, settings: Settings) -> Represented:
        return self.represent_with(Counts(corpus), selection, settings)

    def represent_with(self, counts: Counts, selection: Selection, settings: Settings) -> Represented:
        """The same, for instances of `counts.corpus`, with counts that may also cover another corpus."""
        left, right = entities(counts.corpus, selection)
        _, first, couple = np.unique(couple_numbers(left, right), return_index=True, return_inverse=True)
        found = self.couples(counts, left[first], right[first], settings)
        return Represented(found.points, found.row[couple], found.features, found.details)

    @abstractmethod
    def couples(self, counts: Counts, left: Ints, right: Ints, settings: Settings) -> Represented:
        """Represent these distinct couples of entities. `row` has a value for each."""


class CountedRepresentation(CoupleRepresentation):
    """A couple's row holds its association with each feature of the words between its mentions."""

    algorithm = "divisive"
    weight = "ppmi"

    @abstractmethod
    def features(self, counts: Counts) -> tuple[csr_array, list[str], dict[str, Any]]:
        """A table of counts with the rows of `counts.table`, what its columns stand for, and the settings used."""

    def couples(self, counts: Counts, left: Ints, right: Ints, settings: Settings) -> Represented:
        weigh = weighting(str(settings.weight))
        table, features, details = self.features(counts)
        found, place = look_up_sorted(counts.table[0], couple_numbers(left, right))
        rows = weigh(table)[place[found]]
        found[found] = has_features = np.diff(rows.indptr) > 0
        rows = rows[has_features]
        # The commonest features come first, which is the order in which a bicluster lists its own.
        frequency = np.bincount(rows.indices, minlength=len(features))
        used = np.argsort(-frequency, kind="stable")[: np.count_nonzero(frequency)]
        rows = rows[:, used].sorted_indices()
        points = Points(scale_rows(rows, 1 / lengths(rows)))
        return Represented(points, rows_of(found), [features[i] for i in used.tolist()], details)


def look_up_sorted(keys: Ints, wanted: Ints) -> tuple[Bools, Ints]:
    """Whether each wanted value is among the sorted keys, and if so, where."""
    place = np.searchsorted(keys, wanted)
    return np.searchsorted(keys, wanted, side="right") > place, place


def rows_of(has_features: Bools) -> Ints:
    """Number the couples that have features. The others stay unassigned."""
    return np.where(has_features, np.cumsum(has_features) - 1, UNASSIGNED)
