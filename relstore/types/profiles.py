"""What is kept about each type for quick reading: its characteristic patterns, and its standard type."""

import numpy as np

from relstore.instances.selection import Strings
from relstore.store.corpus import Corpus
from relstore.store.queries import query
from relstore.store.rows import select_columns
from relstore.types.naming import characteristic_patterns

SAMPLE = 50_000  # relations read for the patterns


def refresh_profiles(corpus: Corpus, only: list[int] | None = None) -> None:
    """Describe all of the corpus's types, or only these."""
    types, sequences = select_columns(corpus.db, query("types.sample_sequences"), {"corpus": corpus.id, "size": SAMPLE})
    patterns = characteristic_patterns(Strings.of(sequences), np.array(types, dtype=np.int64))
    rows = [(found, type_id) for type_id, found in patterns.items() if only is None or type_id in only]
    corpus.db.cursor().executemany("UPDATE relation_type SET patterns = %s WHERE id = %s", rows)
    corpus.db.execute(query("types.find_standard"), {"corpus": corpus.id, "only": only})
