"""Write brat's standoff format: a .txt and an .ann file for each paper, and annotation.conf.

brat limits ids and type names. Where one has to change, a note keeps the original, and `add` restores it.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from relstore.errors import RelstoreError
from relstore.export.annotated import Annotated, annotated_papers, new_folder
from relstore.store.corpus import Corpus

ENTITY, RELATION = "Entity", "Related"  # the types of what has no label
MAX_FILE_NAME = 250
_LINE = re.compile(r"[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+")


def write(corpus: Corpus, folder: Path, model: str | None = None) -> int:
    """Fill a new folder, and return the number of papers."""
    entity_types, relation_types, count = {ENTITY}, set[str](), 0
    with annotated_papers(corpus, model) as papers, new_folder(folder) as draft:
        for paper in papers:
            stem = re.sub(r"^\.", "%2E", quote(paper.name, safe=""))
            if len(stem) > MAX_FILE_NAME or (draft / f"{stem}.txt").exists():
                raise RelstoreError(
                    f"The paper {paper.name!r} cannot have a file named after it: its id is too long, or differs from "
                    "another only in case. Add it again under another id."
                )
            (draft / f"{stem}.txt").write_text(paper.text, encoding="utf-8", newline="")
            (draft / f"{stem}.ann").write_text("".join(_lines(paper)), encoding="utf-8", newline="")
            entity_types.update(_type(mention.label, ENTITY) for mention in paper.mentions)
            relation_types.update(_type(label, RELATION) for *_, label in paper.relations)
            count += 1
        (draft / "annotation.conf").write_text(_configuration(entity_types, relation_types), encoding="utf-8")
    return count


def _type(label: str | None, default: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]|^-", "_", label) if label else default


def _lines(paper: Annotated) -> Iterator[str]:
    fit = all(re.fullmatch(r"T[0-9]+", mention.id) for mention in paper.mentions)
    ids = [mention.id if fit else f"T{number}" for number, mention in enumerate(paper.mentions, 1)]
    notes: dict[str, dict[str, object]] = {}
    for name, mention in zip(ids, paper.mentions, strict=True):
        # brat wants a mention that crosses lines in one piece for each line.
        pieces = [line.span() for line in _LINE.finditer(paper.text, mention.start, mention.end)]
        pieces = pieces or [(mention.start, mention.start)]
        written = {"id": name, "label": _type(mention.label, ENTITY), "start": pieces[0][0], "end": pieces[-1][1]}
        offsets = ";".join(f"{start} {end}" for start, end in pieces)
        yield f"{name}\t{written['label']} {offsets}\t{' '.join(paper.text[start:end] for start, end in pieces)}\n"
        notes[name] = {key: getattr(mention, key) for key, value in written.items() if value != getattr(mention, key)}
    for number, (head, tail, label) in enumerate(paper.relations, 1):
        yield f"R{number}\t{_type(label, RELATION)} Arg1:{ids[head]} Arg2:{ids[tail]}\n"
        notes[f"R{number}"] = {} if _type(label, RELATION) == label else {"label": label}
    for number, name in enumerate(filter(notes.get, notes), 1):
        yield f"#{number}\tAnnotatorNotes {name}\trelstore {json.dumps(notes[name])}\n"


def _configuration(entity_types: set[str], relation_types: set[str]) -> str:
    relations = [f"{name}\tArg1:<ENTITY>, Arg2:<ENTITY>" for name in sorted(relation_types)]
    overlap = "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>"
    return "\n".join(
        ["[entities]", *sorted(entity_types), "[relations]", *relations, overlap, "[events]", "[attributes]", ""]
    )
