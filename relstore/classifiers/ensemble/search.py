"""Choose each member's χ² cut, class weights and parameter, then the best subset of members, by cross-validation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_selection import chi2

from relstore.arrays import Floats, Ints
from relstore.classifiers.ensemble import members
from relstore.models import Weights
from relstore.progress import task

CUTS = (2000, 6000, 18_000)  # how many features a member keeps
BALANCES = (0.5, 1.0)


@dataclass(frozen=True)
class Choice:
    name: str
    cut: int
    balance: float
    value: Any

    def fit(self, features: csr_array, target: Ints, ranking: Ints, seed: int) -> Weights:
        return members.fit(self.name, features, target, np.sort(ranking[: self.cut]), self.balance, self.value, seed)

    def __str__(self) -> str:
        return f"{members.MEMBERS[self.name].parameter}={self.value} balance={self.balance}"


def ranking(features: csr_array, target: Ints) -> Ints:
    """The columns from the highest χ² down."""
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.argsort(-np.nan_to_num(chi2(features, target)[0]), kind="stable")


def search(
    features: csr_array, target: Ints, folds: Ints, merit: Callable[[Ints], float], seed: int
) -> dict[Choice, Ints]:
    """Each member's best choice with its votes on held-out folds, from the best member down."""
    splits = [(features[folds != fold], target[folds != fold], folds == fold) for fold in np.unique(folds)]
    rankings = [ranking(known, answers) for known, answers, _ in splits]
    cuts = sorted({min(cut, features.shape[1]) for cut in CUTS})
    grid = [
        Choice(name, *point)
        for name, member in members.MEMBERS.items()
        for point in product(cuts, BALANCES, member.values)
    ]
    votes = {choice: np.zeros_like(target) for choice in grid}
    with task("Searching the grid", len(grid)) as advance:
        for choice in grid:
            for (known, answers, held_out), order in zip(splits, rankings, strict=True):
                fitted = choice.fit(known, answers, order, seed)
                votes[choice][held_out] = members.vote(choice.name, fitted, features[held_out])
            advance(1)
    best: dict[str, Choice] = {}
    for choice in sorted(grid, key=lambda choice: -merit(votes[choice])):
        best.setdefault(choice.name, choice)
    return {choice: votes[choice] for choice in best.values()}


def tally(votes: Sequence[Ints], classes: int) -> Floats:
    """Each class's share of the votes. An earlier voter weighs a hair more, which settles ties."""
    shares = np.zeros((len(votes[0]), classes))
    for place, vote in enumerate(votes):
        shares[np.arange(len(vote)), vote] += 1 + 0.001 / 2**place
    return shares / shares.sum(axis=1, keepdims=True)


def best_subset(votes: dict[Choice, Ints], classes: int, merit: Callable[[Ints], float]) -> tuple[Choice, ...]:
    """The three or more members that vote best together."""
    subsets = [subset for size in range(3, len(votes) + 1) for subset in combinations(votes, size)]
    return max(subsets, key=lambda subset: merit(tally([votes[choice] for choice in subset], classes).argmax(axis=1)))
