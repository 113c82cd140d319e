"""PubTator: `ID|t|title`, `ID|a|abstract`, then a line for each mention and each relation.

Its relations link concepts. Each becomes one given couple: the two mentions of its concepts that stand closest.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from relstore.errors import RelstoreError
from relstore.papers import limits
from relstore.papers.cleaning import letters
from relstore.papers.fields import Fields
from relstore.papers.readers.source import Results, Source
from relstore.papers.record import GivenEntity, GivenRelation, Problem, Record

_PASSAGE = re.compile(r"\ufeff?([^|\t]+)\|([ta])\|(.*)")
_MENTION = re.compile(r"[^\t]+\t(\d{1,9})\t(\d{1,9})\t([^\t]*)(?:\t([^\t]*))?(?:\t([^\t]*))?")
Lines = list[tuple[int, str]]


def read(source: Source) -> Results:
    return (_paper(source, lines) for lines in _documents(source))


def _documents(source: Source) -> Iterator[Lines]:
    lines: Lines = []
    for number, line in enumerate(source.lines(), 1):
        if lines and (passage := _PASSAGE.match(line)) and passage[2] == "t":
            yield lines
            lines = []
        if line.strip():
            lines.append((number, line.rstrip("\r\n")))
        if len(lines) > 2 * limits.MAX_ANNOTATIONS:
            raise RelstoreError(
                f"the paper at line {lines[0][0]} is over the limit of {limits.MAX_ANNOTATIONS:,} entities"
            )
    yield lines


def _paper(source: Source, lines: Lines) -> Record | Problem:
    passages = [passage for _, line in lines[:2] if (passage := _PASSAGE.match(line))]
    if not passages or passages[0][2] != "t":
        return source.problem(lines[0][0], "a PubTator paper starts with a line ID|t|title")
    title, abstract = passages[0][3], passages[1][3] if len(passages) > 1 else ""
    # Spaces after the title count in the offsets, unless an editor added them later.
    quoted = [mention for _, line in lines if (mention := _MENTION.match(line))]
    texts = [f"{opening}\n{abstract}" if abstract else opening for opening in (title, title.rstrip())]
    text = max(texts, key=lambda text: sum(text[int(m[1]) : int(m[2])] == m[3] for m in quoted))
    entities: list[GivenEntity] = []
    concepts: dict[str, list[GivenEntity]] = {}
    links = []
    for number, line in lines[len(passages) :]:
        if mention := _MENTION.match(line):
            entity = GivenEntity(f"T{len(entities) + 1}", int(mention[1]), int(mention[2]), mention[4])
            if letters(text[entity.start : entity.end]) != letters(mention[3]):
                return source.problem(number, f"the text does not have {mention[3][:100]!r} at these offsets")
            entities.append(entity)
            names = (mention[5] or "").strip()
            for concept in {names, *names.split(","), *re.split("[,;|+]", names)}:
                concepts.setdefault(concept, []).append(entity)
        elif len(cells := line.split("\t")) >= 4:
            links.append([cell.strip() for cell in cells[1:4]])
        else:
            return source.problem(number, "this is neither a mention nor a relation: their fields are parted by tabs")
    relations = [
        GivenRelation(*couple, label)
        for label, head, tail in links
        if (couple := _closest(concepts.get(head, []), concepts.get(tail, [])))
    ]
    paper: Fields = {"id": passages[0][1], "title": title, "abstract": abstract, "text": text}
    return source.record(lines[0][0], paper | {"entities": entities, "relations": relations})


def _closest(heads: list[GivenEntity], tails: list[GivenEntity]) -> tuple[str, str] | None:
    """The ids of the closest head and tail. They are neighbours in the order of the text."""
    marked = sorted([(e.start, e.end, False, e.id) for e in heads] + [(e.start, e.end, True, e.id) for e in tails])
    couples = [(b[0] - a[1], a, b) for a, b in pairwise(marked) if a[2] != b[2] and a[3] != b[3]]
    if not couples:
        return None
    _, left, right = min(couples)
    return (right[3], left[3]) if left[2] else (left[3], right[3])
