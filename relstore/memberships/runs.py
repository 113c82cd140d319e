"""Find a stored run."""

from relstore.errors import RelstoreError
from relstore.store.corpus import Corpus
from relstore.store.queries import query


def find_run(corpus: Corpus, run: int | None) -> tuple[int, int]:
    """The id and the k of this run of the corpus, or of its latest."""
    found = corpus.db.execute(query("evaluations.run"), {"corpus": corpus.id, "run": run}).fetchone()
    if found:
        return found[0], found[1]
    if run is None:
        raise RelstoreError(f"The corpus {corpus.name!r} has no run yet. Make one: relstore discover --couples given")
    raise RelstoreError(f"The corpus {corpus.name!r} has no run {run}. The view `runs` lists those that it has.")
