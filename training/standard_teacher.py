"""The teacher of `standard`: one `accurate` member, and its scores for couples in raw text.

Run as `python -m training.standard_teacher [SHARDS]`. It goes on from where an earlier run stopped.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from relstore.arrays import Floats
from relstore.classifiers.accurate import Accurate
from relstore.classifiers.kinds import Settings
from relstore.classifiers.stretches import mentions_between
from relstore.instances.pairs import pair
from relstore.mentions.finder import find
from relstore.models import dumps, loads
from relstore.text.spans import Instances, Spans
from relstore.text.tokens import Tokens, tokenize
from training.data import annotated_mentions, development_documents, read, training_documents, without
from training.parses import CACHE
from training.standard_data import task7_examples

FOLDER = CACHE / "standard"
SHARD_SIZE = 250
SHARDS = 15
# Where each shard's abstracts and mentions come from, in turn. Early ones are most like Task 7's.
TURNS = ("early", "early words", "late", "early", "early words", "pubmed", "early", "late", "early words")
MAX_BETWEEN = 2  # other mentions within a couple


def teacher() -> Accurate:
    path = FOLDER / "teacher.npz"
    if not path.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        path.write_bytes(dumps(Accurate.train(task7_examples(), Settings(members=1)).weights))
    return Accurate(loads(path.read_bytes()))


def shards(count: int) -> Iterator[tuple[Path, str, list[str]]]:
    """Each shard's file, its turn and its texts."""
    acl = without(read("corpora/acl.jsonl"), development_documents())
    pools = {
        "early": [document["text"] for document in acl if int(document["year"]) <= 2017],
        "late": [document["text"] for document in acl if int(document["year"]) > 2017],
        "pubmed": [document["text"] for document in read("corpora/pubmed.jsonl")],
    }
    for pool in pools.values():
        random.Random(0).shuffle(pool)
    for number in range(count):
        turn = TURNS[number % len(TURNS)]
        pool = pools[turn.split()[0]]
        yield FOLDER / f"{number:03}.npz", turn, pool[:SHARD_SIZE]
        del pool[:SHARD_SIZE]


def labelled() -> Iterator[tuple[Instances, Floats]]:
    """The couples scored so far, with the teacher's log-odds of "related" and its score for each class."""
    for path, _, texts in shards(SHARDS):
        if path.exists():
            shard = loads(path.read_bytes())
            yield Instances(Spans(tokenize(texts), *shard["mentions"]), *shard["couples"]), shard["scores"]


def word_mentions(tokens: Tokens) -> Spans:
    """Mentions like the automatic ones of Task 7's set 1.2: each word that is usually a mention there."""
    known, _ = annotated_mentions(training_documents("semeval2018/1.2.train"))
    marked = Counter(string.lower() for string in known.strings())
    seen = Counter(known.tokens.lowercase_forms[form] for form in known.tokens.form)
    first = np.flatnonzero(tokens.among({word for word, count in marked.items() if count > 0.4 * seen[word]}))
    return Spans.of_tokens(tokens, first, first + 1)


def main(count: int = SHARDS) -> None:
    model = teacher()
    for path, turn, texts in shards(count):
        if path.exists():
            continue
        mentions = (word_mentions if turn.endswith("words") else find)(tokenize(texts))
        couples = pair(mentions)
        couples = couples[mentions_between(couples) <= MAX_BETWEEN]
        shard = {
            "mentions": np.stack([mentions.text, mentions.start, mentions.end]),
            "couples": np.stack([couples.left, couples.right]),
            "scores": model.scores(couples, prompted=np.zeros(len(couples), dtype=bool)),
        }
        path.write_bytes(dumps(shard))
        print(path.name, turn, len(couples), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
