"""Store relations under the present types. New papers join them without a new clustering."""

from dataclasses import dataclass

import numpy as np

from relstore.arrays import Ints
from relstore.instances.selection import Selection, select
from relstore.memberships.settings import Couples
from relstore.stages import PaperStage
from relstore.store.corpus import Corpus
from relstore.store.queries import query, scalar
from relstore.store.rows import copy_in
from relstore.types.replay import decisions_of, route
from relstore.types.typology import RelationType, Typed, assign
from relstore.vectors.stage import ContextVectors


@dataclass(frozen=True)
class Relations(PaperStage):
    couples: Couples
    description = "Putting new papers into the present types"

    @property
    def name(self) -> str:
        return "relations"

    @property
    def after(self) -> str:
        return ContextVectors(self.couples).name

    def version(self, corpus: Corpus) -> str:
        find = "SELECT id FROM run WHERE corpus_id = %s AND published AND couples = %s"
        return f"run {scalar(corpus.db, find, [corpus.id, self.couples])}"

    def process(self, corpus: Corpus, papers: list[int]) -> None:
        corpus.db.execute("DELETE FROM relation WHERE paper_id = ANY(%s)", [papers])
        selection = select(corpus, self.couples, papers)
        if len(selection):
            types, vectors = present_types(corpus), ContextVectors(self.couples).load(corpus, selection)
            typed = assign(list(types.values()), vectors, selection.stated)
            write_relations(corpus, selection, vectors, list(types), typed)


def present_types(corpus: Corpus) -> dict[int, RelationType]:
    """The published run's types by id, as discovery found them."""
    return {
        type_id: RelationType(
            name, np.array(centroid, np.float32), reach, {w: (h[0], h[1]) for w, h in wordings.items()}
        )
        for type_id, name, centroid, reach, wordings in corpus.db.execute(query("types.present"), [corpus.id])
    }


def write_relations(corpus: Corpus, selection: Selection, vectors: Ints, type_ids: list[int], typed: Typed) -> None:
    """Store the assigned instances, with the user's merges and splits applied."""
    kept = np.flatnonzero(typed.type >= 0)
    wording = selection.stated.predicate if selection.stated else selection.sequence
    wordings = np.array(wording.texts, dtype=object)[wording.index[kept]]
    found, backwards = np.array(type_ids, dtype=np.int64)[typed.type[kept]], typed.reversed[kept]
    curated, turned = route(decisions_of(corpus), found, backwards, wordings, lambda chosen: vectors[kept[chosen]])
    columns = {
        "paper_id": selection.paper[kept],
        "left_mention": selection.left[kept],
        "right_mention": selection.right[kept],
        "type_id": curated,
        "reversed": turned,
        "found_type_id": found,
        "found_reversed": backwards,
        "confidence": typed.confidence[kept],
        "wording": wordings,
    }
    corpus.db.execute(f"CREATE TEMP TABLE typed AS SELECT {', '.join(columns)} FROM relation LIMIT 0")
    copy_in(corpus.db, "typed", columns)
    corpus.db.execute("ANALYZE typed")
    corpus.db.execute(query("types.insert_relations"))
    corpus.db.execute("DROP TABLE typed")
