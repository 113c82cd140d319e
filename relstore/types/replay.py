"""The present state of curation, worked out from the user's decisions in the order in which they were made."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

import numpy as np

from relstore.arrays import Bools, Ints
from relstore.store.corpus import Corpus
from relstore.store.queries import query
from relstore.vectors.rounding import from_head


@dataclass(frozen=True)
class Decision:
    id: int
    action: str
    subject: int  # the id of a type or an entity
    other: int  # what it is merged into, or the part that is split off it
    details: dict[str, Any]


def decisions_of(corpus: Corpus) -> list[Decision]:
    return [Decision(*row) for row in corpus.db.execute(query("curation.decisions"), [corpus.id])]


def route(
    decisions: list[Decision], found: Ints, backwards: Bools, wordings: np.ndarray, vectors: Callable[[Ints], Ints]
) -> tuple[Ints, Bools]:
    """Each relation's type and direction after merges and splits. `vectors` gives those of the chosen relations."""
    types, backwards = found.copy(), backwards.copy()
    for decision in (d for d in decisions if d.action in ("merge types", "split type")):
        chosen, details = np.flatnonzero(types == decision.subject), decision.details
        if "wordings" in details:
            chosen = chosen[np.isin(wordings[chosen], details["wordings"])]
        elif "towards" in details and len(chosen):
            chosen = chosen[from_head(vectors(chosen), backwards[chosen]) @ np.array(details["towards"]) > 0]
        types[chosen] = decision.other
        backwards[chosen] ^= details.get("reverse", False)
    return types, backwards


def replay_types(corpus: Corpus) -> None:
    """Set each type's name and state. A name that the user chose goes before one that discovery found."""
    decisions = decisions_of(corpus)
    found = {type_id: (name, idle) for type_id, name, idle in corpus.db.execute(query("curation.types"), [corpus.id])}
    chosen: dict[int, str] = {d.subject: d.details["name"] for d in decisions if d.action == "rename type"}
    merged = _merges(decisions, "merge types")
    hidden = {d.subject for d in decisions if d.action == "hide type"}
    names: dict[str, int] = {}
    for type_id in sorted(found, key=lambda i: (i in merged, found[i][1], i not in chosen, i)):
        wanted = chosen[type_id] if type_id in chosen else found[type_id][0]
        candidates = chain([wanted], (f"{wanted} ({n})" for n in count(2)))
        names[next(free for free in candidates if free not in names)] = type_id
    rows = [(name, i in hidden, merged.get(i), i) for name, i in names.items()]
    corpus.db.cursor().executemany(
        "UPDATE relation_type SET (name, hidden, merged_into) = (%s, %s, %s) WHERE id = %s", rows
    )


def replay_entities(corpus: Corpus) -> None:
    """Set which entities are merged or hidden, and note all that this could change for a recount."""
    decisions = decisions_of(corpus)
    merged = _merges(decisions, "merge entities")
    hidden = {merged.get(d.subject, d.subject) for d in decisions if d.action == "hide entity"}
    rows = [(merged.get(i), merged.get(i, i) in hidden, i) for i in {*merged, *merged.values(), *hidden}]
    corpus.db.execute(query("curation.reset_entities"), {"corpus": corpus.id, "ids": [row[2] for row in rows]})
    corpus.db.cursor().executemany("UPDATE entity SET (merged_into, hidden) = (%s, %s) WHERE id = %s", rows)


def _merges(decisions: list[Decision], action: str) -> dict[int, int]:
    """Where each merged thing has ended up."""
    target: dict[int, int] = {}
    for decision in (d for d in decisions if d.action == action):
        target = {thing: decision.other if to == decision.subject else to for thing, to in target.items()}
        target[decision.subject] = decision.other
    return target
