"""The distributional representation (Gábor et al. 2016, section 4.2): the two entities' vectors, end to end."""

import numpy as np

from relstore.arrays import Floats, Ints, unit_rows
from relstore.errors import require
from relstore.instances.selection import mention_entities
from relstore.matrices import blocks
from relstore.memberships.base import Points
from relstore.memberships.settings import Settings
from relstore.patterns.counts import Counts
from relstore.progress import log
from relstore.store import artifacts
from relstore.store.batch import Batch
from relstore.vectors import skipgram
from relstore.vectors.base import Represented
from relstore.vectors.couples import CoupleRepresentation, look_up_sorted, rows_of

PAPERS_AT_ONCE = 2000


class Word2Vec(CoupleRepresentation):
    algorithm = "divisive"

    def couples(self, counts: Counts, left: Ints, right: Ints, settings: Settings) -> Represented:
        known, vectors = entity_vectors(counts)
        found, place = look_up_sorted(known, np.column_stack([left, right]))
        both = found[:, 0] & found[:, 1]
        place = place[both]
        rows = np.empty((len(place), 2 * skipgram.DIMENSIONS), dtype=np.float32)
        for block in blocks(*rows.shape):
            rows[block] = unit_rows(vectors[place[block]].reshape(-1, rows.shape[1]))
        return Represented(Points(rows), rows_of(both))


def entity_vectors(counts: Counts) -> tuple[Ints, Floats]:
    """The entities' numbers in order and their stored vectors, trained first if they are stale."""
    corpus, name = counts.corpus, "word2vec with a background" if counts.background else "word2vec"
    stored = artifacts.get(corpus, name) if artifacts.version(corpus, name) == counts.state_with_merges else None
    if stored is None:
        require("gensim", "word2vec")
        text = _sentences(counts)
        log.info("Training word2vec on %s words. The vectors are kept for later runs.", f"{sum(map(len, text)):,}")
        entities, vectors = skipgram.train(text)
        step = np.abs(vectors).max(axis=1, keepdims=True) / 127
        stored = {"entities": entities, "steps": np.rint(vectors / step).astype(np.int8), "step": step}
        artifacts.put(corpus, name, stored, counts.state_with_merges)
    return stored["entities"], stored["steps"] * stored["step"]


def _sentences(counts: Counts) -> list[list[str]]:
    text = []
    for corpus, papers in counts.papers:
        for start in range(0, len(papers), PAPERS_AT_ONCE):
            some = papers[start : start + PAPERS_AT_ONCE]
            text += skipgram.sentences(Batch.load(corpus.db, some).mentions, mention_entities(corpus, some)[1])
    return text
