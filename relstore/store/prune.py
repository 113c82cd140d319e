"""Delete what piles up in a corpus: old runs, and the records of jobs that have ended."""

from relstore.store.corpus import Corpus
from relstore.store.queries import query


def old_runs(corpus: Corpus, keep: int) -> list[int]:
    """All runs but the published one and the latest `keep` others."""
    return [run for (run,) in corpus.db.execute(query("store.old_runs"), {"corpus": corpus.id, "keep": keep})]


def prune(corpus: Corpus, runs: list[int]) -> tuple[int, int]:
    """Delete these runs, unless published, and the ended jobs. Returns how many of each. Types and curation stay."""
    db = corpus.db
    with corpus.writing():
        gone = db.execute("DELETE FROM run WHERE corpus_id = %s AND id = ANY(%s) AND NOT published", [corpus.id, runs])
        jobs = db.execute("DELETE FROM job WHERE corpus_id = %s AND finished_at IS NOT NULL", [corpus.id])
    db.execute("VACUUM (SKIP_LOCKED) membership_block, cluster_pattern")
    return gone.rowcount, jobs.rowcount
