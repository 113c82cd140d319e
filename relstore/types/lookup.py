"""Find the type or the entity that a user names."""

from relstore.actions import extract_new
from relstore.errors import RelstoreError
from relstore.mentions.entities import entity_ids
from relstore.store.corpus import Corpus
from relstore.store.queries import query


def find_type(corpus: Corpus, which: int | str) -> tuple[int, str]:
    """The id and name of a type, given either."""
    found = corpus.db.execute(query("curation.find_type"), {"corpus": corpus.id, "which": str(which)}).fetchone()
    if not found:
        raise RelstoreError(f"The corpus {corpus.name!r} has no type {which!r}. `relstore types` lists them.")
    type_id, name, hidden, merged_into = found
    if hidden or merged_into:
        state = f"merged into type {merged_into}" if merged_into else "hidden"
        raise RelstoreError(f"Type {type_id} is {state}. `relstore decisions` shows which decision to undo.")
    return type_id, name


def find_entity(corpus: Corpus, which: str) -> tuple[int, str]:
    """The id and name of an entity, given its name, a variant or an abbreviation. A merged one gives its target."""
    from relstore.mentions.variants import key_of

    extract_new(corpus)
    values = {
        "corpus": corpus.id,
        "corpus_name": corpus.name,
        "name": which,
        "id": entity_ids(corpus, [key_of(which)])[0],
    }
    found = corpus.db.execute(query("curation.find_entity"), values).fetchone()
    if not found:
        raise RelstoreError(
            f"The corpus {corpus.name!r} has no entity “{which}”. Try `relstore entities --search TEXT`."
        )
    return found[0], found[1]
