"""The ACL corpus in a store, for the benchmarks of Gábor et al.'s method."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from benchmarks.harness import scratch_store
from relstore import Store
from relstore.instances.selection import select
from relstore.memberships.base import Points
from relstore.memberships.settings import Settings
from relstore.patterns.counts import Counts
from relstore.patterns.miner import Limits
from relstore.store.corpus import Corpus
from relstore.vectors.pattern import Pattern
from training.data import DATA


def parser(description: str | None, papers: int | None = None) -> argparse.ArgumentParser:
    made = argparse.ArgumentParser(description=description)
    made.add_argument("--papers", type=int, default=papers, help="how many ACL papers to read (default: %(default)s)")
    made.add_argument("--corpus", help="use this corpus of your own store, to save extracting one")
    return made


@contextmanager
def acl(arguments: argparse.Namespace) -> Iterator[Corpus]:
    """The extracted corpus, by default in a store that is thrown away."""
    if arguments.corpus:
        with Store() as store:
            store.extract(corpus=arguments.corpus)
            yield store.corpus(arguments.corpus)
        return
    with scratch_store() as folder, Store() as store, (DATA / "corpora/acl.jsonl").open("rb") as lines:
        (folder / "acl.jsonl").write_bytes(b"".join(islice(lines, arguments.papers)))
        store.add(folder / "acl.jsonl")
        store.extract()
        yield store.corpus()


def pattern_points(corpus: Corpus) -> Points:
    """Every couple that has one of the paper's patterns, weighted by PPMI."""
    with corpus.db.transaction(force_rollback=True):
        counts = Counts(corpus, experiment=True)
        return Pattern(Limits()).represent_with(counts, select(corpus, "all"), Settings(weight="ppmi")).points
