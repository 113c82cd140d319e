"""SemEval-2018 Task 7: abstracts with `entity` tags, and a file of lines such as `USAGE(P1.2,P1.1,REVERSE)`.

`NAME.text.xml` takes its relations from `NAME.relations.txt` beside it, and from any other relations file that came
with it and belongs to no other XML file.
"""

import re
from collections.abc import Iterable, Iterator

from relstore.papers.fields import Fields
from relstore.papers.readers.elements import Element, first_text, records
from relstore.papers.readers.formats import is_format
from relstore.papers.readers.source import Results, Source
from relstore.papers.record import GivenEntity, GivenRelation

_RELATION = re.compile(r"([^(),]*)\(([^(),]+),([^(),]+)(,\s*REVERSE\s*)?\)", re.I)


def read(source: Source) -> Results:
    waiting: dict[str, list[tuple[GivenRelation, Source, int]]] = {}  # by head
    namesake = _namesake(source)
    for file in ([namesake] if namesake else []) + _unclaimed(source):
        for number, relation in parse_relations(file.lines()):
            if relation is None:
                yield file.problem(number, "this is no relation. Write LABEL(id,id) or LABEL(id,id,REVERSE)")
            else:
                waiting.setdefault(relation.head, []).append((relation, file, number))

    def fields(element: Element) -> Fields:
        paper = _paper(element)
        found = [relation for entity in paper.get("entities", ()) for relation, _, _ in waiting.pop(entity.id, ())]
        labelled = {frozenset((r.head, r.tail)) for r in found if r.label}
        paper["relations"] = [r for r in found if r.label or frozenset((r.head, r.tail)) not in labelled]
        return paper

    yield from records(source, ("text",), fields)
    alone = len(_texts(source)) <= 1
    for relations in waiting.values():
        for relation, file, number in relations:
            if file is namesake or alone:
                yield file.problem(number, f"{source.path.name} has no entity {relation.head[:100]!r}")


def read_relations(source: Source) -> Results:
    """A relations file is read with its XML."""
    if not _texts(source):
        yield source.problem("", "these are SemEval-2018 Task 7 relations. Add them in one command with their XML file")


def _texts(source: Source) -> list[Source]:
    return [file for file in source.batch.values() if is_format(file, "semeval")]


def _namesake(xml: Source) -> Source | None:
    name = re.sub(r"(?:text\.)?xml$", "relations.txt", str(xml.path))
    return (xml.find(name) or xml.find(f"{name}.gz")) if name != str(xml.path) else None


def _unclaimed(source: Source) -> list[Source]:
    claimed = {file.name for file in map(_namesake, _texts(source)) if file}
    return [file for file in source.batch.values() if file.name not in claimed and is_format(file, "semeval_relations")]


def parse_relations(lines: Iterable[str]) -> Iterator[tuple[int, GivenRelation | None]]:
    """Each relation with its line number, or None for a bad line."""
    for number, line in enumerate(map(str.strip, lines), 1):
        if match := _RELATION.fullmatch(line):
            head, tail = (match[3], match[2]) if match[4] else (match[2], match[3])
            yield number, GivenRelation(head.strip(), tail.strip(), match[1].strip() or None)
        elif line and not re.fullmatch(r"#.*|1\.[12]|2", line):  # a submission opens with its subtask
            yield number, None


def _paper(element: Element) -> Fields:
    entities: list[GivenEntity] = []

    def flatten(node: Element, start: int) -> str:
        text = node.text or ""
        for child in node:
            text += flatten(child, start + len(text)) + (child.tail or "")
        if node.tag == "entity" and text:
            entities.append(GivenEntity(node.get("id", ""), start, start + len(text), node.get("type")))
        return text

    text = ""
    for part in element.iterchildren("title", "abstract"):
        text += "\n\n" if text else ""
        text += flatten(part, len(text))
    paper: Fields = {"id": element.get("id", ""), "text": text, "entities": sorted(entities, key=lambda e: e.start)}
    return paper | {"title": first_text(element, "title"), "abstract": first_text(element, "abstract")}
