"""Keep each entity's name and counts in step with its mentions."""

import hashlib
from collections.abc import Iterable

from relstore.store.corpus import Corpus
from relstore.store.queries import query, scalar
from relstore.store.rows import refresh_statistics


def entity_ids(corpus: Corpus, keys: Iterable[str]) -> list[int]:
    """An entity's id follows from its key, so parallel batches agree on it without asking.

    `id ^ corpus.id` is the same in every corpus and store.
    """
    digests = (hashlib.blake2b(key.encode(), digest_size=8).digest() for key in keys)
    return [int.from_bytes(digest, signed=True) ^ corpus.id for digest in digests]


def queue_recount(corpus: Corpus, papers: list[int]) -> None:
    """Note the entities that these papers mention. Call it before deleting their mentions."""
    if papers:
        corpus.db.execute(query("entities.queue_recount"), [corpus.id, papers])


def recount(corpus: Corpus) -> None:
    """Count and name the entities that have been noted, and delete those that nothing refers to any more."""
    db = corpus.db
    if not scalar(db, "SELECT true FROM recount WHERE corpus_id = %s LIMIT 1", [corpus.id]):
        return
    with corpus.writing():
        refresh_statistics(db, "mention", "entity", "instance_block", "statement", "gold", "progress")
        db.execute("CREATE TEMP TABLE touched (id bigint)")
        db.execute(query("entities.take_queue"), [corpus.id])
        db.execute("ANALYZE touched")
        db.execute(query("entities.recount"))
        db.execute("DROP TABLE touched")
