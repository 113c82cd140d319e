"""How often each couple stands around each sequence, over one corpus or several."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from relstore.arrays import Ints, bounds_of
from relstore.instances.selection import Selection, Strings, entities, select
from relstore.matrices import tally
from relstore.store.corpus import Corpus
from relstore.store.queries import query, scalar

_MIXER = 0x1E3779B97F4A7C15  # any large odd number: an entity's number is a hash already


def couple_numbers(left: Ints, right: Ints) -> Ints:
    """A number for each ordered pair of entities."""
    return left * _MIXER + right


@dataclass(frozen=True)
class Counts:
    """The instances within Gábor et al.'s distance that have words between their mentions. Each part is read on demand.

    What is fitted to them is stored with `corpus`. Take it after extraction, and drop it when papers change.
    """

    corpus: Corpus
    background: Corpus | None = None  # counted too, less the papers that `corpus` also has
    experiment: bool = False

    @cached_property
    def papers(self) -> list[tuple[Corpus, list[int]]]:
        """Each corpus with the extracted papers that count, in the order of their names."""
        parts = [(self.corpus, None), *([(self.background, self.corpus.id)] if self.background else [])]
        return [(corpus, scalar(corpus.db, query("patterns.papers"), [corpus.id, other])) for corpus, other in parts]

    @cached_property
    def state(self) -> str:
        """A digest that changes with the papers, their annotation and their extraction."""
        ids = [paper for _, papers in self.papers for paper in papers]
        return str(scalar(self.corpus.db, "SELECT papers_state(%s::bigint[])", [ids]))

    @cached_property
    def state_with_merges(self) -> str:
        """One that also changes when entities are merged."""
        corpora = [corpus.id for corpus, _ in self.papers]
        return str(scalar(self.corpus.db, query("patterns.state_with_merges"), [self.state, corpora]))

    @property
    def sequences(self) -> list[str]:
        """The distinct sequences."""
        return self._instances[1].texts[1:]

    @cached_property
    def table(self) -> tuple[Ints, csr_array]:
        """The couples' numbers in order, and a table of counts: a row for each, and a column for each sequence."""
        selections, sequence = self._instances
        numbers = [couple_numbers(*entities(corpus, selection)) for corpus, selection in selections]
        worded = sequence.index > 0
        couples, row = np.unique(np.concatenate(numbers)[worded], return_inverse=True)
        return couples, tally(row, sequence.index[worded] - 1, (len(couples), len(sequence.texts) - 1))

    @cached_property
    def _instances(self) -> tuple[list[tuple[Corpus, Selection]], Strings]:
        """Each corpus's instances, and the sequences of them all, of which the first is the empty one."""
        selections = [(corpus, select(corpus, "all", papers)) for corpus, papers in self.papers]
        parts = [selection.sequence for _, selection in selections]
        joint = Strings.of(chain([""], *(part.texts for part in parts)))
        starts = bounds_of([len(part.texts) for part in parts])[:-1] + 1
        index = np.concatenate([joint.index[start + part.index] for start, part in zip(starts, parts, strict=True)])
        return selections, Strings(joint.texts, index)
