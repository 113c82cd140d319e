"""The long jobs, by name. Each takes a corpus and plain keyword values, so that it can run at once or be queued."""

from typing import Any

from relstore.resources import look_up
from relstore.store.corpus import Corpus
from relstore.store.queries import query, scalar

ACTIONS = {
    "run": "relstore.pipeline:settle",
    "extract": "relstore.mentions.stage:extract",
    "mine": "relstore.patterns.stage:mine",
    "discover": "relstore.pipeline:discover_with",
    "adapt": "relstore.vectors.adapt_stage:adapt",
    "evaluate": "relstore.evaluation.stage:evaluate",
    "experiment": "relstore.evaluation.experiment:experiment",
    "train": "relstore.classifiers.stage:train",
    "predict": "relstore.classifiers.stage:predict",
}


def perform(corpus: Corpus, action: str, **arguments: Any) -> Any:
    return look_up(ACTIONS, action, "action")(corpus, **arguments)


def count_behind(corpus: Corpus, stage: str) -> int:
    """How many papers no version of a stage has seen, less those set aside. It is quick, and imports no model."""
    return int(scalar(corpus.db, query("overview.behind"), [corpus.id, stage]))


def extract_new(corpus: Corpus) -> None:
    if count_behind(corpus, "extract"):
        perform(corpus, "extract")
