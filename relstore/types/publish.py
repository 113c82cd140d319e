"""Turn a run into the corpus's relation types, keeping the ids, names and curation of those that were there."""

from psycopg.types.json import Jsonb

from relstore.instances.selection import Selection
from relstore.memberships.base import Clustering
from relstore.memberships.settings import Settings
from relstore.models import fingerprint
from relstore.stages import record_progress
from relstore.store.corpus import Corpus
from relstore.store.queries import query, scalar
from relstore.store.rows import refresh_statistics
from relstore.types import naming
from relstore.types.matching import match
from relstore.types.members import propose
from relstore.types.profiles import refresh_profiles
from relstore.types.relations import Relations, write_relations
from relstore.types.replay import replay_types
from relstore.types.typology import RelationType, Typed
from relstore.vectors.stage import ContextVectors


def publish(
    corpus: Corpus, run: int, settings: Settings, papers: list[int], selection: Selection, clusters: Clustering
) -> None:
    """Call it as the corpus's only writer, so that readers see the old types or the new, and never a mixture."""
    db = corpus.db
    vectors = ContextVectors(settings.couples).load(corpus, selection)
    earlier = {type_id: (name, wordings) for type_id, name, wordings in db.execute(query("types.found"), [corpus.id])}
    # A cluster whose pattern is "outperforms" holds much else, so it does not continue the type of that predicate.
    names = {type_id: name for type_id, (name, wordings) in earlier.items() if bool(wordings) == bool(selection.stated)}
    if selection.stated:
        worded = {name: list(wordings) for name, wordings in earlier.values() if wordings}
        types, typed = naming.by_predicates(clusters, vectors, selection.stated, worded, settings.k)
        shared = {}  # a predicate means what it says, so these types are continued by name alone
    else:
        types, typed = naming.by_patterns(clusters, vectors, selection.sequence)
        shared = _shared(corpus, selection, typed) if earlier else {}
    matched = match([found.name for found in types], names, shared)
    db.execute(query("types.delete_relations"), [corpus.id])
    db.execute("UPDATE relation_type SET centroid = NULL WHERE corpus_id = %s", [corpus.id])
    ids = [_store(corpus, found, matched.get(place)) for place, found in enumerate(types)]
    db.execute(query("types.delete_unused"), [corpus.id])
    replay_types(corpus)
    write_relations(corpus, selection, vectors, ids, typed)
    db.execute("UPDATE run SET published = false WHERE corpus_id = %s AND published", [corpus.id])
    space = Jsonb({"context_model": fingerprint("pieces", "context")})
    db.execute("UPDATE run SET published = true, details = details || %s WHERE id = %s", [space, run])
    record_progress(corpus, Relations(settings.couples), papers)
    refresh_statistics(db, "relation", "relation_type", "vector_block", "membership_block", "run", "corpus")
    refresh_profiles(corpus)


def _shared(corpus: Corpus, selection: Selection, typed: Typed) -> dict[tuple[int, int], int]:
    """How many of the present relations each new type takes from each earlier one that has no predicates."""
    propose(corpus, typed.type >= 0, selection.paper, selection.left, selection.right, typed.reversed, typed.type)
    shared = {(place, type_id): count for place, type_id, count in corpus.db.execute(query("types.shared"))}
    corpus.db.execute("DROP TABLE proposed")
    return shared


def _store(corpus: Corpus, found: RelationType, type_id: int | None) -> int:
    """A type that is continued keeps its name."""
    if type_id is None:
        type_id = int(scalar(corpus.db, query("types.insert"), {"corpus": corpus.id, "name": found.name}))
    values = found.centroid.tolist(), found.reach, Jsonb(found.wordings), type_id
    corpus.db.execute("UPDATE relation_type SET (centroid, reach, wordings) = (%s, %s, %s) WHERE id = %s", values)
    return type_id
