"""Runs, their evaluation, and the types and entities that they give."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from relstore import actions
from relstore.api.base import DEFAULT, Base
from relstore.memberships.settings import Couples
from relstore.store.queries import Row, query

if TYPE_CHECKING:
    from relstore.evaluation.experiment import Result
    from relstore.evaluation.stage import Evaluation
    from relstore.vectors.adapt import Adapted


class Discovery(Base):
    def mine(
        self,
        min_support: int | None = None,
        min_length: int | None = None,
        max_length: int | None = None,
        *,
        corpus: str = DEFAULT,
    ) -> int:
        """Fill the view `patterns`, and return how many there are."""
        limits = {"min_support": min_support, "min_length": min_length, "max_length": max_length}
        return len(actions.perform(self.corpus(corpus), "mine", **limits)[1].text)

    def adapt(self, minutes: float = 10, *, couples: Couples = "related", corpus: str = DEFAULT) -> Adapted:
        """Tune the small model on the corpus. It needs the torch extra."""
        return actions.perform(self.corpus(corpus), "adapt", minutes=minutes, couples=couples)

    def discover(
        self,
        k: int | None = None,
        *,
        representation: str = "context",
        weight: str | None = None,
        algorithm: str | None = None,
        couples: Couples = "related",
        seed: int = 0,
        corpus: str = DEFAULT,
    ) -> int:
        """Make one run, and return its id."""
        method = {"representation": representation, "weight": weight, "algorithm": algorithm}
        return int(actions.perform(self.corpus(corpus), "discover", k=k, couples=couples, seed=seed, **method))

    def evaluate(
        self,
        run: int | None = None,
        *,
        against: int | None = None,
        directed: bool = False,
        symmetric: Collection[str] = (),
        corpus: str = DEFAULT,
    ) -> Evaluation:
        """Score a run, by default the latest, against the gold labels, and test it against another if one is named."""
        return actions.perform(
            self.corpus(corpus), "evaluate", run=run, against=against, directed=directed, symmetric=symmetric
        )

    def experiment(
        self, gold: str | None = None, *, ks: Sequence[int] = (), seed: int = 0, corpus: str = DEFAULT
    ) -> list[Result]:
        """Gábor et al.'s whole grid, scored on the corpus `gold`."""
        return actions.perform(self.corpus(corpus), "experiment", gold=gold, ks=ks, seed=seed)

    def types(self, *, corpus: str = DEFAULT) -> list[Row]:
        """The relation types, largest first, each with an example."""
        from relstore.types.overview import list_types

        return list_types(self.corpus(corpus))

    def describe_type(self, which: int | str, *, corpus: str = DEFAULT) -> Row:
        from relstore.types.overview import profile

        return profile(self.corpus(corpus), which)

    def entities(self, search: str = "", *, general: bool = False, limit: int = 50, corpus: str = DEFAULT) -> list[Row]:
        actions.extract_new(self.corpus(corpus))
        values = {"corpus": corpus, "search": search, "general": general, "limit": limit}
        return self.sql(query("overview.entities"), values)
