"""Read examples from stored corpora: their gold labels, or their relation types."""

from collections.abc import Collection

import numpy as np

from relstore.classifiers.base import Examples
from relstore.classifiers.examples import examples_of
from relstore.errors import RelstoreError
from relstore.mentions.stage import extract
from relstore.store.batch import Batch
from relstore.store.corpus import Corpus
from relstore.store.queries import query, scalar
from relstore.store.rows import select_columns


def _prepare(corpus: Corpus, from_types: bool) -> None:
    if not from_types:
        extract(corpus)
    elif not scalar(corpus.db, "SELECT count(*) FROM relation_type WHERE corpus_id = %s", [corpus.id]):
        raise RelstoreError(
            f"The corpus {corpus.name!r} has no relation types yet. Run `relstore discover` on it first."
        )


def read_examples(
    sources: list[Corpus], complete: int, symmetric: Collection[str], typed_papers: int | None
) -> Examples:
    """Examples from gold labels, or from the relations of that many papers of each source.

    The first `complete` sources are labelled in full.
    """
    db, origin = sources[0].db, "gold" if typed_papers is None else "typed"
    for corpus in sources:
        _prepare(corpus, typed_papers is not None)
    with db.transaction():
        db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        chosen = [
            select_columns(db, query(f"models.{origin}_papers"), {"corpus": corpus.id, "most": typed_papers})[0]
            for corpus in sources
        ]
        papers = [paper for ids in chosen for paper in ids]
        batch = Batch.load(db, papers)
        *keys, labels, wrong = select_columns(db, query(f"models.{origin}_couples"), {"papers": papers})
    paper, head, tail = (np.array(column, dtype=np.int64) for column in keys)
    rows = list(zip(batch.place(paper, head).tolist(), batch.place(paper, tail).tolist(), labels, wrong, strict=True))
    source = np.repeat(np.arange(len(sources)), [len(ids) for ids in chosen])
    couples = [(head, tail, label) for head, tail, label, wrong in rows if not wrong]
    unrelated = [(head, tail) for head, tail, _, wrong in rows if wrong]
    return examples_of(batch.mentions, couples, source, source < complete, symmetric, unrelated)
