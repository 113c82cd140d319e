"""The main job: bring a corpus from its papers to its relations, doing only what is missing or stale."""

from typing import Any

from relstore.memberships.settings import Settings
from relstore.memberships.stage import NothingToClusterError, discover
from relstore.mentions.stage import extract
from relstore.models import fingerprint
from relstore.progress import log
from relstore.stages import bring_up_to_date
from relstore.store.corpus import Corpus
from relstore.store.queries import select
from relstore.types.relations import Relations
from relstore.vectors.stage import ContextVectors

MUCH_GROWTH = 1.5


def settle(corpus: Corpus) -> None:
    """Discover the relation types if the corpus has none, and otherwise put its new papers into those that it has."""
    published = select(corpus.db, "SELECT * FROM run WHERE corpus_id = %s AND published", [corpus.id])
    # Types that were placed by another release's model cannot take in this one's vectors.
    if not published or published[0]["details"]["context_model"] != fingerprint("pieces", "context"):
        try:
            discover(corpus, Settings())
        except NothingToClusterError as error:
            log.warning("%s", error)
        return
    run = published[0]
    extract(corpus)
    bring_up_to_date(corpus, ContextVectors(run["couples"]))
    bring_up_to_date(corpus, Relations(run["couples"]))
    if (papers := corpus.count_papers()) >= MUCH_GROWTH * run["papers"]:
        log.warning(
            "The types were found in %d papers, and the corpus now has %d. `relstore discover` looks for new ones.",
            run["papers"],
            papers,
        )


def discover_with(corpus: Corpus, **settings: Any) -> int:
    """`discover` with its settings as plain values, as commands and the queue hold them."""
    return discover(corpus, Settings(**settings))
