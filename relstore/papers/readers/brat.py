"""brat's standoff format: NAME.txt with NAME.ann beside it.

An event stands for its trigger, and each of its arguments is a relation from the trigger. A mention in several
pieces runs from the start of the first to the end of the last.
"""

import re
from itertools import combinations

from relstore.errors import RelstoreError
from relstore.papers import limits
from relstore.papers.cleaning import letters
from relstore.papers.readers.source import Results, Source
from relstore.papers.record import GivenEntity, GivenRelation

_MENTION = re.compile(r"(T\S*)\s+(\S+) (\d{1,9} \d{1,9}(?:;\d{1,9} \d{1,9})*)(?:\s(.*))?")


def read(source: Source) -> Results:
    if source.path.suffix == ".ann":
        notes, paper = source, source.find(source.name.removesuffix(".ann") + ".txt")
        if paper is None:
            raise RelstoreError(f"these are brat annotations, but {source.stem}.txt is not beside them")
        if paper.name in source.batch:
            return
    else:
        notes, paper = source.find(source.name.removesuffix(".txt") + ".ann") or source, source
    mentions: list[tuple[int, re.Match[str]]] = []
    links: list[tuple[str, str, str]] = []
    triggers: dict[str, str] = {}
    for number, line in enumerate(map(str.strip, notes.lines()), 1):
        if mention := _MENTION.fullmatch(line):
            mentions.append((number, mention))
        elif line and not _add_links(line, links, triggers):
            yield notes.problem(number, "this is no brat annotation, so the paper is skipped")
            return
    # Offsets count in the text as it was annotated, which may be before Windows changed its line ends.
    written = paper.text(limits.MAX_RECORD)
    text = min(written, written.replace("\r\n", "\n"), key=lambda text: len(_misplaced(text, mentions)))
    if misplaced := _misplaced(text, mentions):
        yield notes.problem(misplaced[0], f"{paper.path.name} has other words at these offsets. Was it edited?")
        return
    entities = [GivenEntity(m[1], min(_offsets(m)), max(_offsets(m)), m[2]) for _, m in mentions]
    relations = [
        GivenRelation(triggers.get(head, head), triggers.get(tail, tail), label) for head, tail, label in links
    ]
    relations = [relation for relation in relations if relation.head != relation.tail]
    yield source.record("", {"id": source.stem, "text": text, "entities": entities, "relations": relations})


def _add_links(line: str, links: list[tuple[str, str, str]], triggers: dict[str, str]) -> bool:
    """Whether the line is understood. Attributes, normalisations and notes are passed over."""
    name, *words = line.split()
    pairs = [word.rpartition(":")[::2] for word in words]
    if name[0] == "R" and len(words) >= 3:
        (_, head), (_, tail) = sorted(pairs[1:3]) if pairs[1][0].lower() == "arg2" else pairs[1:3]
        links.append((head, tail, words[0]))
    elif name[0] == "E" and words:
        triggers[name] = pairs[0][1]
        links.extend((name, argument, role.rstrip("0123456789")) for role, argument in pairs[1:])
    elif name == "*" and 3 <= len(words) <= 200:
        links.extend((head, tail, words[0]) for head, tail in combinations(words[1:], 2))
    else:
        return name[0] in "AMN#"
    return True


def _offsets(mention: re.Match[str]) -> list[int]:
    return [int(offset) for offset in re.split("[ ;]", mention[3])]


def _misplaced(text: str, mentions: list[tuple[int, re.Match[str]]]) -> list[int]:
    """The lines whose quoted words are not at their offsets."""

    def cut(offsets: list[int]) -> str:
        return "".join(text[start:end] for start, end in zip(offsets[::2], offsets[1::2], strict=True))

    return [number for number, m in mentions if m[4] and letters(m[4]) != letters(cut(_offsets(m)))]
