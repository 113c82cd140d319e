"""Parse a seeded sample of the raw corpora with spaCy, once, for the models that learn from its parses.

Run as `python -m training.parses`. It goes on from where an earlier run stopped.
"""

import os
import random
import re
from collections.abc import Iterator
from pathlib import Path

import spacy
from spacy.tokens import Doc, DocBin

from training.data import Document, development_documents, read, training_documents, without

CACHE = Path(os.environ.get("RELSTORE_CACHE", Path.home() / ".cache" / "relstore-training"))
RAW = {"acl": 9000, "pubmed": 4000}
ANNOTATED = ("scienceie", "chemprot")
SHARD_SIZE = 500


def shards() -> Iterator[tuple[Path, list[Document]]]:
    """Each shard's file and documents. A document's `source` names its set, and every shard is a mix of all sets."""
    chance, held_out = random.Random(0), development_documents()
    sets = {name: without(chance.sample(read(f"corpora/{name}.jsonl"), size), held_out) for name, size in RAW.items()}
    sets |= {name: training_documents(f"{name}/train") for name in ANNOTATED}
    documents = [document | {"source": name} for name, members in sets.items() for document in members]
    chance.shuffle(documents)
    for number, first in enumerate(range(0, len(documents), SHARD_SIZE)):
        yield CACHE / "parses" / f"{number:03}.spacy", documents[first : first + SHARD_SIZE]


def parsed() -> Iterator[tuple[Document, Doc]]:
    """The documents parsed so far. A Doc has tags, lemmas and dependencies, and its text is the document's."""
    vocabulary = spacy.blank("en").vocab
    for path, documents in shards():
        if path.exists():
            yield from zip(documents, DocBin().from_disk(path).get_docs(vocabulary), strict=True)


def main() -> None:
    parser = spacy.load("en_core_web_sm", exclude=["ner"])
    for path, documents in shards():
        if path.exists():
            continue
        # Each paragraph is parsed by itself, so that a title never runs into its abstract.
        paragraphs = [re.split(r"(?<=\n\n)(?=\S)", document["text"]) for document in documents]
        parses = parser.pipe((paragraph for group in paragraphs for paragraph in group), batch_size=32)
        whole = (Doc.from_docs([next(parses) for _ in group], ensure_whitespace=False) for group in paragraphs)
        path.parent.mkdir(parents=True, exist_ok=True)
        DocBin(docs=whole).to_disk(path.with_suffix(".draft"))
        path.with_suffix(".draft").replace(path)
        print(path, flush=True)


if __name__ == "__main__":
    main()
