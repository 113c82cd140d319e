"""Train, apply and score classifiers."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any, Literal

from relstore import actions
from relstore.api.base import DEFAULT, Base

if TYPE_CHECKING:
    from relstore.classifiers.scoring import Report


class Classifiers(Base):
    def train(
        self,
        name: str,
        model: str = "fast",
        *,
        corpora: Sequence[str] = (DEFAULT,),
        partial: Sequence[str] = (),
        symmetric: Collection[str] = (),
        from_types: bool = False,
        **settings: Any,
    ) -> None:
        """Learn some corpora's gold labels or relation types. `settings` are the command's other options."""
        first = self.corpus([*corpora, *partial, DEFAULT][0])
        sources = {"corpora": corpora, "partial": partial, "symmetric": symmetric, "from_types": from_types}
        actions.perform(first, "train", name=name, kind=model, **sources, **settings)

    def predict(
        self, name: str = "standard", couples: Literal["given", "all"] | None = None, *, corpus: str = DEFAULT
    ) -> int:
        """Fill the view `predictions`, and return how many the model has for the corpus."""
        return int(actions.perform(self.corpus(corpus), "predict", model=name, couples=couples))

    def score(
        self,
        name: str = "standard",
        couples: Literal["given", "all"] | None = None,
        *,
        symmetric: Collection[str] = (),
        corpus: str = DEFAULT,
    ) -> Report:
        from relstore.classifiers.grading import score_model

        return score_model(self.corpus(corpus), name, couples, symmetric)
