"""The settings of a run, and the tables of what they may name. Nothing heavy is imported here."""

from dataclasses import dataclass, field
from typing import Any, Literal

REPRESENTATIONS = {
    "context": "relstore.vectors.stage:Context",
    "deep": "relstore.vectors.stage:Deep",
    "string": "relstore.vectors.string:String",
    "pattern": "relstore.vectors.pattern:Pattern",
    "word2vec": "relstore.vectors.word2vec:Word2Vec",
}
ALGORITHMS = {
    "kmeans": "relstore.memberships.kmeans:kmeans",
    "divisive": "relstore.memberships.divisive:divisive",
    "agglo": "relstore.memberships.agglo:agglo",
    "bicluster": "relstore.memberships.bicluster:bicluster",
}
WEIGHTS = ("freq", "ppmi")
Couples = Literal["related", "all", "given"]


@dataclass(frozen=True)
class Settings:
    """What is left as None, the representation or the data decides."""

    k: int | None = None
    representation: str = "context"
    weight: str | None = None
    algorithm: str | None = None
    couples: Couples = "related"
    seed: int = 0
    details: dict[str, Any] = field(default_factory=dict)  # plain values that only some representations read
