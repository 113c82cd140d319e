"""A batch of stored papers as the models read them, and the way between its arrays and the store's keys."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from relstore.arrays import Ints
from relstore.store.connection import Connection
from relstore.store.queries import query
from relstore.store.rows import select_columns, unpack
from relstore.text.spans import Instances, Spans
from relstore.text.tokens import tokenize


@dataclass(frozen=True)
class Batch:
    papers: Ints  # the id of each text
    mentions: Spans

    @classmethod
    def load(cls, db: Connection, papers: list[int]) -> Self:
        """These papers, in this order, with their stored mentions."""
        ids, texts, counts, starts, ends = select_columns(db, query("instances.batch"), [papers])
        text = np.repeat(np.arange(len(ids)), np.array(counts, dtype=np.int64))
        return cls(np.array(ids, dtype=np.int64), Spans(tokenize(texts), text, unpack(starts), unpack(ends)))

    @cached_property
    def bounds(self) -> Ints:
        """Paper i has the mentions bounds[i]:bounds[i + 1]."""
        return np.searchsorted(self.mentions.text, np.arange(len(self.papers) + 1))

    @cached_property
    def number(self) -> Ints:
        """Each mention's number within its paper."""
        return np.arange(len(self.mentions)) - self.bounds[self.mentions.text]

    def place(self, paper: Ints, number: Ints) -> Ints:
        """Where the mentions with these stored keys are in `mentions`."""
        order = np.argsort(self.papers)
        return self.bounds[order[np.searchsorted(self.papers, paper, sorter=order)]] + number

    def instances(self, paper: Ints, left: Ints, right: Ints) -> Instances:
        return Instances(self.mentions, self.place(paper, left), self.place(paper, right))

    def keys(self, first: Ints, second: Ints) -> tuple[Ints, Ints, Ints]:
        """The paper's id and the two stored numbers of each of these pairs of mentions."""
        return self.papers[self.mentions.text[first]], self.number[first], self.number[second]
