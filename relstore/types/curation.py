"""The user's decisions about types, entities and single relations. Each returns its id, by which it can be undone."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from psycopg.types.json import Jsonb

from relstore.errors import RelstoreError
from relstore.memberships.base import Points
from relstore.memberships.divisive import divisive
from relstore.mentions.entities import recount
from relstore.store.corpus import Corpus
from relstore.store.queries import query, scalar
from relstore.types.lookup import find_entity, find_type
from relstore.types.members import Members, reroute
from relstore.types.replay import replay_entities, replay_types
from relstore.types.typology import centres
from relstore.vectors.rounding import from_head

MAX_NAME = 200
_SUBJECTS = "type_id", "other_type_id", "entity_id", "other_entity_id", "paper_id"


def rename_type(corpus: Corpus, which: int | str, name: str) -> int:
    with corpus.writing():
        type_id, old = find_type(corpus, which)
        name = _free_name(corpus, name, type_id)
        return _decide(corpus, "rename type", f"Renamed “{old}” to “{name}”", {"name": name}, type_id=type_id)


def hide_type(corpus: Corpus, which: int | str) -> int:
    with corpus.writing():
        type_id, name = find_type(corpus, which)
        return _decide(corpus, "hide type", f"Hid the type “{name}”", type_id=type_id)


def merge_types(corpus: Corpus, which: int | str, into: int | str, *, reverse: bool = False) -> int:
    """Move one type's relations into another. With `reverse`, their heads and tails change places."""
    with corpus.writing():
        (source, name), (target, other) = find_type(corpus, which), find_type(corpus, into)
        if source == target:
            raise RelstoreError("A type cannot be merged into itself.")
        summary = f"Merged “{name}” into “{other}”" + ", heads and tails swapped" * reverse
        return _decide(corpus, "merge types", summary, {"reverse": reverse}, type_id=source, other_type_id=target)


def split_type(corpus: Corpus, which: int | str, wordings: Sequence[str] = (), name: str | None = None) -> int:
    """Make a new type of the relations with these wordings or, without any, of the smaller half by context."""
    with corpus.writing():
        type_id, old = find_type(corpus, which)
        members = Members(corpus, [type_id])
        if unknown := sorted(set(wordings) - set(members.wordings)):
            raise RelstoreError(f"“{old}” has no wording “{unknown[0]}”. `relstore types show {type_id}` lists them.")
        details: dict[str, Any]
        if wordings:
            details, leaving = {"wordings": list(wordings)}, np.isin(members.wordings, wordings)
        else:
            vectors = members.vectors(np.arange(len(members.types)))
            rows = from_head(vectors, members.reversed)
            half = divisive(Points(rows), min(2, len(rows)), 0).cluster
            smaller, larger = centres(vectors, half, members.reversed, 2)[np.argsort(np.bincount(half, minlength=2))]
            details, leaving = {"towards": (smaller - larger).tolist()}, rows @ (smaller - larger) > 0
        if leaving.all() or not leaving.any():
            raise RelstoreError(f"“{old}” cannot be split that way: one of the parts would be empty.")
        name = _free_name(corpus, name) if name else _name_of_part(corpus, old, members, leaving)
        part = scalar(corpus.db, query("types.insert"), {"corpus": corpus.id, "name": name})
        # Predicates read from their own subject, which need not be the type's head.
        turned = scalar(corpus.db, query("curation.reads_backwards"), {"type": type_id, "wording": name})
        summary = f"Split “{name}” (type {part}) off “{old}”"
        details |= {"reverse": bool(turned)}
        return _decide(corpus, "split type", summary, details, type_id=type_id, other_type_id=part)


def merge_entities(corpus: Corpus, which: str, into: str) -> int:
    with corpus.writing():
        (source, name), (target, other) = find_entity(corpus, which), find_entity(corpus, into)
        if source == target:
            raise RelstoreError(f"“{which}” and “{into}” already are one entity.")
        summary = f"Merged “{name}” into “{other}”"
        return _decide(corpus, "merge entities", summary, entity_id=source, other_entity_id=target)


def hide_entity(corpus: Corpus, which: str) -> int:
    with corpus.writing():
        entity, name = find_entity(corpus, which)
        return _decide(corpus, "hide entity", f"Hid the entity “{name}”", entity_id=entity)


def reject(corpus: Corpus, paper: str, head_mention: str, tail_mention: str) -> int:
    """Mark one relation as wrong. The mark stays with its two places in the text."""
    with corpus.writing():
        values = {"corpus": corpus.name, "paper": paper, "head": head_mention, "tail": tail_mention}
        if not (found := corpus.db.execute(query("curation.find_relation"), values).fetchone()):
            raise RelstoreError(f"The paper {paper!r} has no relation from {head_mention!r} to {tail_mention!r}.")
        paper_id, claim, *places = found
        return _decide(corpus, "reject", f"Marked “{claim}” in {paper} as wrong", {"places": places}, paper_id=paper_id)


def undo(corpus: Corpus, decision: int | None = None) -> str:
    """Take back a decision, by default the latest, and return its summary."""
    with corpus.writing():
        row = corpus.db.execute(query("curation.take_back"), {"corpus": corpus.id, "id": decision}).fetchone()
        if not row:
            raise RelstoreError("There is no such decision to undo. `relstore decisions` lists them.")
        action, summary, *ids = row
        subjects = dict(zip(_SUBJECTS, ids, strict=True))
        part = subjects["other_type_id"] if action == "split type" else None
        if later := scalar(corpus.db, "SELECT max(id) FROM decision WHERE %s IN (type_id, other_type_id)", [part]):
            raise RelstoreError(f"Decision {later} is about the type that this split made. Undo that one first.")
        _apply(corpus, action, subjects)
        corpus.db.execute(query("types.delete_unused"), [corpus.id])
    return str(summary)


def _decide(corpus: Corpus, action: str, summary: str, details: dict[str, Any] | None = None, **ids: int) -> int:
    subjects = {name: ids.get(name) for name in _SUBJECTS}
    values = {"corpus": corpus.id, "action": action, "summary": summary, "details": Jsonb(details or {})}
    decision = scalar(corpus.db, query("curation.insert"), values | subjects)
    _apply(corpus, action, subjects)
    return int(decision)


def _apply(corpus: Corpus, action: str, subjects: dict[str, Any]) -> None:
    """Bring the store in line with the decisions, after one of this kind was made or taken back."""
    if action == "reject":
        corpus.db.execute(query("curation.mark_rejected"), [subjects["paper_id"]])
    elif subjects["entity_id"]:
        replay_entities(corpus)
        recount(corpus)
    else:
        replay_types(corpus)
        if subjects["other_type_id"]:
            reroute(corpus, [subjects["type_id"], subjects["other_type_id"]])


def _name_of_part(corpus: Corpus, whole: str, members: Members, leaving: np.ndarray) -> str:
    """Its commonest wording or, where that is taken, the old name with its typical tails."""
    wording = Counter(members.wordings[leaving]).most_common(1)[0][0]
    if wording and not scalar(corpus.db, query("curation.name_owner"), [corpus.id, wording]):
        return str(wording)
    return f"{whole} ({', '.join(tail for tail, _ in Counter(members.tails[leaving]).most_common(2))})"


def _free_name(corpus: Corpus, name: str, own: int | None = None) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME or not name.isprintable() or name.isdigit():
        raise RelstoreError(f"A type's name has 1 to {MAX_NAME} printable characters, and is not just a number.")
    if (owner := scalar(corpus.db, query("curation.name_owner"), [corpus.id, name])) not in (None, own):
        raise RelstoreError(f"Type {owner} is already called “{name}”. Choose another name, or merge the two.")
    return name
