"""Annotated documents as examples for the classifiers."""

from collections.abc import Collection, Sequence

import numpy as np

from relstore.classifiers.base import Examples
from relstore.classifiers.examples import examples_of
from training.data import Document, annotated_mentions, development_documents, read, training_documents


def annotated_examples(complete: list[Document], partial: Sequence[Document], symmetric: Collection[str]) -> Examples:
    documents = [*complete, *partial]
    mentions, place = annotated_mentions(documents)
    couples = [
        (place[number, relation["head"]], place[number, relation["tail"]], relation["label"])
        for number, document in enumerate(documents)
        for relation in document["relations"]
    ]
    source = (np.arange(len(documents)) >= len(complete)).astype(np.int64)
    return examples_of(mentions, couples, source, source == 0, symmetric)


def task7_examples() -> Examples:
    """Task 7's two training sets, without the development abstracts."""
    clean, noisy = (training_documents(f"semeval2018/{task}.train") for task in ("1.1", "1.2"))
    return annotated_examples(clean, noisy, {"COMPARE"})


def task7_development() -> Examples:
    """The organisers' development abstracts of both sets."""
    ids = {document["id"] for document in development_documents()}
    clean, noisy = (
        [d for d in read(f"annotated/semeval2018/{task}.train.jsonl") if d["id"] in ids] for task in ("1.1", "1.2")
    )
    return annotated_examples(clean, noisy, {"COMPARE"})
