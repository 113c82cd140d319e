"""What `types`, `types show` and the pages say about relation types."""

from relstore.store.corpus import Corpus
from relstore.store.queries import Row, query, select
from relstore.types.lookup import find_type

LISTED = 8


def list_types(corpus: Corpus) -> list[Row]:
    """The rows of `relation_types`, largest first, each with one of its best relations."""
    return select(corpus.db, query("overview.types"), [corpus.name])


def profile(corpus: Corpus, which: int | str) -> Row:
    """One type's row, with its commonest wordings, heads and tails, its best relations, and its trend."""
    type_id, _ = find_type(corpus, which)
    values = {"corpus": corpus.id, "type": type_id, "most": LISTED}
    found = select(corpus.db, query("overview.type"), values)[0]
    for part, column in (("wordings", "wording"), ("heads", "head"), ("tails", "tail")):
        found[part] = select(corpus.db, query("overview.commonest").format(column=column), values)
    return found | {part: select(corpus.db, query(f"overview.{part}"), values) for part in ("examples", "trend")}


def clusters(corpus: Corpus, run: int) -> list[Row]:
    """The size and the discriminating patterns of each cluster of a run."""
    return select(corpus.db, query("overview.clusters"), {"run": run})
