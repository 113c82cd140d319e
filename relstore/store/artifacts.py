"""Arrays kept for a whole corpus under a name and a version."""

import hashlib

from relstore.models import Weights, dumps, loads
from relstore.store.corpus import Corpus
from relstore.store.queries import scalar

_WHERE = "WHERE corpus_id = %s AND name = %s"


def put(corpus: Corpus, name: str, arrays: Weights, version: str | None = None) -> None:
    """Keep the arrays in place of any of that name. The version is by default a digest of them."""
    version = version or hashlib.sha256(b"".join(array.tobytes() for array in arrays.values())).hexdigest()[:12]
    corpus.db.execute(
        "INSERT INTO artifact VALUES (%s, %s, %s, %b)"
        " ON CONFLICT (corpus_id, name) DO UPDATE SET version = excluded.version, data = excluded.data",
        [corpus.id, name, version, dumps(arrays)],
    )


def version(corpus: Corpus, name: str) -> str | None:
    return scalar(corpus.db, f"SELECT version FROM artifact {_WHERE}", [corpus.id, name])


def get(corpus: Corpus, name: str) -> Weights | None:
    row = corpus.db.execute(f"SELECT data FROM artifact {_WHERE}", [corpus.id, name], binary=True).fetchone()
    return loads(row[0]) if row else None


def delete(corpus: Corpus, name: str) -> None:
    corpus.db.execute(f"DELETE FROM artifact {_WHERE}", [corpus.id, name])
