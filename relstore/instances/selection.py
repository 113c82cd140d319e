"""Read stored instances back as arrays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from relstore.arrays import Bools, Floats, Ints, bounds_of
from relstore.instances.sequences import MAX_WORDS
from relstore.memberships.settings import Couples
from relstore.store.corpus import Corpus
from relstore.store.queries import query
from relstore.store.rows import select_columns, unpack


@dataclass(frozen=True)
class Strings:
    """Many strings, few of them distinct: string i is texts[index[i]]."""

    texts: list[str]
    index: Ints

    @classmethod
    def of(cls, strings: Iterable[str]) -> Strings:
        number: dict[str, int] = {}
        index = np.fromiter((number.setdefault(text, len(number)) for text in strings), dtype=np.int32)
        return cls(list(number), index)

    def tolist(self) -> list[str]:
        return [self.texts[i] for i in self.index.tolist()]


@dataclass(frozen=True)
class Stated:
    """What the sentences of related instances state."""

    predicate: Strings
    related: Floats
    reversed: Bools  # the right mention is the predicate's subject
    negated: Bools
    hedged: Bools


@dataclass(frozen=True)
class Selection:
    """Instances, paper by paper, and within a paper by left and right mention. Arrays have a value for each."""

    papers: Ints  # the ids of the papers that have any
    bounds: Ints  # paper i has the instances bounds[i]:bounds[i + 1]
    left: Ints  # the mention's number within its paper
    right: Ints
    sequence: Strings  # empty for a given couple that is too far apart to have one
    stated: Stated | None = None  # for related couples only

    def __len__(self) -> int:
        return len(self.left)

    @cached_property
    def paper(self) -> Ints:
        return np.repeat(self.papers, np.diff(self.bounds))


def select(corpus: Corpus, couples: Couples, papers: Sequence[int] | None = None) -> Selection:
    """The related instances, all those within Gábor et al.'s distance, or the given ones: of some papers, or of all.

    Papers come in the order of their names, which does not depend on the order in which they were added.
    """
    values = {"corpus": corpus.id, "papers": papers if papers is None else list(papers)}
    ids, counts, lefts, rights, lines, *more = select_columns(corpus.db, query(f"instances.{couples}"), values)
    left, right, sizes = unpack(lefts), unpack(rights), np.array(counts, dtype=np.int64)
    sequences = _split(lines)
    stated = None
    if couples == "related":
        stated = Stated(Strings.of(_split(more[0])), unpack(more[1], "float4"), *(unpack(a, "bool") for a in more[2:]))
    elif couples == "all":
        near = unpack(more[0]) <= MAX_WORDS
        left, right, sequences = left[near], right[near], compress(sequences, near.tolist())
        sizes = np.diff(bounds_of(near)[bounds_of(sizes)])
    present = np.array(ids, dtype=np.int64)[sizes > 0]
    return Selection(present, bounds_of(sizes[sizes > 0]), left, right, Strings.of(sequences), stated)


def entities(corpus: Corpus, selection: Selection) -> tuple[Ints, Ints]:
    """A number for each instance's left and right entity. It is the same for the same entity in any corpus."""
    counts, entity = mention_entities(corpus, selection.papers.tolist())
    first = np.repeat(bounds_of(counts)[:-1], np.diff(selection.bounds))
    return entity[first + selection.left], entity[first + selection.right]


def mention_entities(corpus: Corpus, papers: list[int]) -> tuple[Ints, Ints]:
    """How many mentions each of these papers has, and the number of each mention's entity."""
    counts, arrays = select_columns(corpus.db, query("instances.entities"), [papers])
    return np.array(counts, dtype=np.int64), unpack(arrays, "int8") ^ corpus.id


def _split(blocks: Iterable[str]) -> Iterable[str]:
    return (line for block in blocks for line in block.split("\n"))
