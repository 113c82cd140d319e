"""Remember summaries while the store stays as it is. Those of the largest topics take longer than a page should."""

import json
import threading
from collections import OrderedDict
from collections.abc import Sequence

from relstore.store.corpus import Corpus
from relstore.store.queries import Row, query, scalar
from relstore.summaries.stage import summarize

CAPACITY = 100
PREPARED = 40  # of the commonest entities


class Summaries:
    def __init__(self) -> None:
        self._kept: OrderedDict[object, str] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, corpus: Corpus, entity: str | None, venues: Sequence[str] = (), **numbers: int) -> Row:
        # Every commit on the server changes the snapshot. It is read first, so no answer is older than its key.
        state = scalar(corpus.db, "SELECT pg_current_snapshot()::text")
        key = state, corpus.id, entity, tuple(venues), frozenset(numbers.items())
        with self._lock:
            text = self._kept.pop(key, None)
        text = text or json.dumps(summarize(corpus, entity, venues=venues, **numbers))
        with self._lock:
            self._kept[key] = text
            if len(self._kept) > CAPACITY:
                self._kept.popitem(last=False)
        return dict(json.loads(text))

    def prepare(self, corpus: Corpus) -> None:
        """Work out the slowest ones before anybody asks."""
        commonest = corpus.db.execute(query("pages.commonest"), [corpus.id, PREPARED]).fetchall()
        for (entity,) in [(None,), *commonest]:
            self.get(corpus, entity)
