"""The public data that training and the benchmarks read, and the splits that keep their scores honest."""

import json
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from relstore.text.spans import Spans
from relstore.text.tokens import tokenize

DATA = Path(os.environ.get("RELSTORE_DATA", Path(__file__).resolve().parents[2] / "shared" / "data"))
Document = dict[str, Any]


def read(name: str) -> list[Document]:
    """A JSONL file below the data folder. Each document has a `text`, joined as the store joins it."""
    with (DATA / name).open(encoding="utf-8") as lines:
        documents = [json.loads(line) for line in lines]
    return [d if "text" in d else d | {"text": f"{d['title']}\n\n{d['abstract']}"} for d in documents]


def without(documents: Iterable[Document], held_out: Iterable[Document]) -> list[Document]:
    """Leave out each document that shares a long sentence with a held-out one: the sets overlap under other ids."""
    seen = {sentence for document in held_out for sentence in _fingerprints(document)}
    return [document for document in documents if seen.isdisjoint(_fingerprints(document))]


def _fingerprints(document: Document) -> set[str]:
    letters = [re.sub(r"[^a-z]|[lr][rs]b", "", part) for part in document["text"].lower().split(".")]
    return {part for part in letters if len(part) >= 60} | {"".join(letters)}


def development_documents() -> list[Document]:
    """What no shipped model learns labels from: Task 7's development abstracts, and the other development sets."""
    ids = set((DATA / "semeval2018/training-eval.txt").read_text().split())
    task7 = [d for task in ("1.1", "1.2") for d in read(f"annotated/semeval2018/{task}.train.jsonl") if d["id"] in ids]
    return task7 + read("annotated/scienceie/dev.jsonl") + read("annotated/chemprot/dev.jsonl")


def training_documents(name: str) -> list[Document]:
    """The documents of an annotated file, such as "scierc/train", whose labels a shipped model may learn from.

    SciERC and RD-TEC draw on the same abstracts as Task 7. One that is not in Task 7's training set may be in its
    test set, so it is left out too.
    """
    documents = without(read(f"annotated/{name}.jsonl"), development_documents())
    if name.startswith(("scierc", "acl_rd_tec2")):
        return without(documents, without(documents, read("annotated/semeval2018/1.1.train.jsonl")))
    return documents


def annotated_mentions(documents: list[Document]) -> tuple[Spans, dict[tuple[int, str], int]]:
    """The documents' entities as spans, and the place in them of each (document number, entity id)."""
    rows = sorted((n, e["start"], e["end"], e["id"]) for n, d in enumerate(documents) for e in d["entities"])
    text, start, end = np.array([row[:3] for row in rows]).T
    places = {(row[0], row[3]): place for place, row in enumerate(rows)}
    return Spans(tokenize([d["text"] for d in documents]), text, start, end), places
