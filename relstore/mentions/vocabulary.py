"""The user's own terms, kept with the corpus so that later papers are read by them too."""

import json
from functools import lru_cache

import numpy as np

from relstore.mentions.terms import Terms
from relstore.progress import log
from relstore.store import artifacts
from relstore.store.corpus import Corpus

ARTIFACT = "terms"


def set_terms(corpus: Corpus, pairs: list[tuple[str, str]]) -> None:
    """Replace the corpus's terms, each a preferred name and a synonym. Its papers are then stale."""
    with corpus.writing():
        if pairs:
            log.info("%d terms, such as “%s”.", len({name for name, _ in pairs}), pairs[0][0][:80])
            artifacts.put(corpus, ARTIFACT, {"pairs": np.frombuffer(json.dumps(sorted(pairs)).encode(), np.uint8)})
        else:
            artifacts.delete(corpus, ARTIFACT)


def terms_of(corpus: Corpus) -> Terms | None:
    stored = artifacts.get(corpus, ARTIFACT)
    return _compiled(stored["pairs"].tobytes()) if stored else None


@lru_cache(maxsize=1)
def _compiled(pairs: bytes) -> Terms:
    return Terms([(name, synonym) for name, synonym in json.loads(pairs)])
