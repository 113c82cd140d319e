"""The stored relations of some types, and moving them after a merge or a split."""

import numpy as np

from relstore.arrays import Bools, Ints
from relstore.instances.selection import select
from relstore.store.corpus import Corpus
from relstore.store.queries import query, scalar
from relstore.store.rows import copy_in, select_columns
from relstore.types.profiles import refresh_profiles
from relstore.types.replay import decisions_of, route
from relstore.vectors.stage import ContextVectors


def reroute(corpus: Corpus, types: list[int]) -> None:
    """Put the relations of these types, and of all that merges and splits lead to, where the decisions send them."""
    decisions = decisions_of(corpus)
    types = list({*types, *(d.other for d in decisions if d.action in ("merge types", "split type"))})
    members = Members(corpus, types)
    new, turned = route(decisions, members.found, members.found_reversed, members.wordings, members.vectors)
    moved = (new != members.types) | (turned != members.reversed)
    propose(corpus, moved, members.paper, members.left, members.right, turned, new)
    corpus.db.execute(query("curation.move"))
    refresh_profiles(corpus, np.union1d(new[moved], members.types[moved]).tolist())


def propose(corpus: Corpus, chosen: Bools, *columns: np.ndarray) -> None:
    """Make the temporary table `proposed` from the chosen rows of its columns."""
    names = "paper_id", "left_mention", "right_mention", "reversed", "place"
    corpus.db.execute(query("types.create_proposed"))
    copy_in(corpus.db, "proposed", {name: values[chosen] for name, values in zip(names, columns, strict=True)})


class Members:
    """The stored relations of some types, as arrays."""

    def __init__(self, corpus: Corpus, types: list[int]) -> None:
        self.corpus = corpus
        *numbers, found_reversed, turned, wordings, tails = select_columns(
            corpus.db, query("curation.members"), [types]
        )
        self.paper, self.left, self.right, self.found, self.types = (np.array(c, dtype=np.int64) for c in numbers)
        self.found_reversed, self.reversed = np.array(found_reversed, dtype=bool), np.array(turned, dtype=bool)
        self.wordings, self.tails = np.array(wordings, dtype=object), np.array(tails, dtype=object)

    def vectors(self, chosen: Ints) -> Ints:
        couples = scalar(self.corpus.db, "SELECT couples FROM run WHERE corpus_id = %s AND published", [self.corpus.id])
        selection = select(self.corpus, couples, np.unique(self.paper[chosen]).tolist())
        keys = zip(selection.paper.tolist(), selection.left.tolist(), selection.right.tolist(), strict=True)
        place = {key: n for n, key in enumerate(keys)}
        wanted = zip(self.paper[chosen].tolist(), self.left[chosen].tolist(), self.right[chosen].tolist(), strict=True)
        return ContextVectors(couples).load(self.corpus, selection)[[place[key] for key in wanted]]
