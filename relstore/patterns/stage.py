"""Mining: from a corpus's sequences to its patterns, which are kept until the papers or the limits change."""

from dataclasses import asdict, replace
from itertools import repeat

import numpy as np
from psycopg.types.json import Jsonb

from relstore.errors import RelstoreError
from relstore.instances.sequences import MAX_WORDS
from relstore.mentions.stage import extract
from relstore.patterns import miner
from relstore.patterns.counts import Counts
from relstore.patterns.miner import Limits, Patterns
from relstore.progress import task
from relstore.store.corpus import Corpus
from relstore.store.queries import query, scalar, select
from relstore.store.rows import copy_in, select_columns

SEQUENCES_FOR_EACH_SUPPORT = 5000
MAX_LIMIT = 10**9


def mine(
    corpus: Corpus, min_support: int | None = None, min_length: int | None = None, max_length: int | None = None
) -> tuple[Limits, Patterns]:
    """Find the corpus's patterns. Later runs of the pattern representation keep to the limits given here."""
    return refresh(corpus, limits_asked(min_support=min_support, min_length=min_length, max_length=max_length))


def refresh(corpus: Corpus, asked: dict[str, int] | None = None) -> tuple[Limits, Patterns]:
    """Extract and mine whatever is stale."""
    extract(corpus)
    with corpus.writing(), task("Mining patterns"):
        return patterns_of(Counts(corpus), asked)


def limits_asked(**limits: int | None) -> dict[str, int]:
    """Those of the limits that were given, checked."""
    asked = {name: value for name, value in limits.items() if value is not None}
    for name, value in asked.items():
        if not 1 <= value <= MAX_LIMIT:
            raise RelstoreError(f"--{name.replace('_', '-')} must be from 1 to {MAX_LIMIT:,}, not {value}.")
    longest = min(asked.get("max_length", MAX_WORDS), MAX_WORDS)
    if asked.get("min_length", 1) > longest:
        raise RelstoreError(
            f"--min-length must be {longest} or less: no pattern is longer than --max-length, "
            f"or than a sequence, which has {MAX_WORDS} words at most."
        )
    return asked


def default_limits(sequences: int) -> Limits:
    """Unlike the paper's, they allow patterns of one word, and ask less support of a small corpus."""
    return Limits(int(np.clip(sequences // SEQUENCES_FOR_EACH_SUPPORT, 2, Limits().min_support)), min_length=1)


def patterns_of(counts: Counts, asked: dict[str, int] | None = None) -> tuple[Limits, Patterns]:
    """The stored patterns, mined first if they are stale. Without `asked`, the limits last asked for hold.

    The caller is the corpus's only writer.
    """
    db, key = counts.corpus.db, {"corpus": counts.corpus.id, "experiment": counts.experiment}
    for last in select(db, query("patterns.mining"), key):
        asked = last["asked"] if asked is None else asked
        if (last["state"], last["asked"]) == (counts.state, asked):
            text, support = select_columns(db, query("patterns.load"), [last["id"]])
            limits = Limits(last["min_support"], last["min_length"], last["max_length"])
            return limits, Patterns(list(text), np.array(support, dtype=np.int64))
        db.execute("DELETE FROM mining WHERE id = %s", [last["id"]])
    limits = replace(default_limits(len(counts.sequences)), **asked or {})
    found = miner.mine(counts.sequences, limits)
    values = key | asdict(limits) | {"state": counts.state, "asked": Jsonb(asked or {})}
    mining = scalar(db, query("patterns.insert_mining"), values)
    copy_in(db, "pattern", {"mining_id": repeat(mining), "number": range(len(found.text)), **vars(found)})
    return limits, found
