"""brat's standoff format: NAME.txt with NAME.ann beside it.

An event stands for its trigger, and each of its arguments is a relation from the trigger. A mention in several
pieces runs from the start of the first to the end of the last. A note `relstore {"label": "CPR:4"}`, as
`export` writes it, restores what brat's syntax cannot say.
"""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import combinations
from types import NoneType
from typing import Any
from urllib.parse import unquote

from relstore.errors import RelstoreError
from relstore.papers import limits
from relstore.papers.cleaning import letters
from relstore.papers.readers.source import Results, Source
from relstore.papers.record import GivenEntity, GivenRelation

_MENTION = re.compile(r"(T\S*)\s+(\S+) (\d{1,9} \d{1,9}(?:;\d{1,9} \d{1,9})*)(?:\s(.*))?")
_NOTE = re.compile(r"#\S*\s+AnnotatorNotes (\S+)\s+relstore (\{.*\})")
_RESTORED: dict[str, tuple[type, ...]] = {"id": (str,), "label": (str, NoneType), "start": (int,), "end": (int,)}


def read(source: Source) -> Results:
    if source.path.suffix == ".ann":
        notes, paper = source, source.find(source.name.removesuffix(".ann") + ".txt")
        if paper is None:
            raise RelstoreError(f"these are brat annotations, but {source.stem}.txt is not beside them")
        if paper.name in source.batch:
            return
    else:
        notes, paper = source.find(source.name.removesuffix(".txt") + ".ann") or source, source
    found = _Annotations()
    for number, line in enumerate(map(str.strip, notes.lines()), 1):
        if line and not found.add(number, line):
            yield notes.problem(number, "this is no brat annotation, so the paper is skipped")
            return
    # Offsets count in the text as it was annotated, which may be before Windows changed its line ends.
    written = paper.text(limits.MAX_RECORD)
    text = min(written, written.replace("\r\n", "\n"), key=lambda text: len(_misplaced(text, found.mentions)))
    if misplaced := _misplaced(text, found.mentions):
        yield notes.problem(misplaced[0], f"{paper.path.name} has other words at these offsets. Was it edited?")
        return
    yield source.record(
        "", {"id": unquote(source.stem), "text": text, "entities": found.entities(), "relations": found.relations()}
    )


@dataclass
class _Annotations:
    mentions: list[tuple[int, re.Match[str]]] = field(default_factory=list)  # with their lines
    links: list[tuple[str, str, str, str]] = field(default_factory=list)  # id, head, tail, label
    triggers: dict[str, str] = field(default_factory=dict)
    restored: dict[str, dict[str, Any]] = field(default_factory=dict)

    def add(self, number: int, line: str) -> bool:
        """Whether the line is understood. Attributes, normalisations and people's notes are passed over."""
        name, *words = line.split()
        pairs = [word.rpartition(":")[::2] for word in words]
        if mention := _MENTION.fullmatch(line):
            self.mentions.append((number, mention))
        elif name[0] == "R" and len(words) >= 3:
            (_, head), (_, tail) = sorted(pairs[1:3]) if pairs[1][0].lower() == "arg2" else pairs[1:3]
            self.links.append((name, head, tail, words[0]))
        elif name[0] == "E" and words:
            self.triggers[name] = pairs[0][1]
            self.links.extend(("", name, argument, role.rstrip("0123456789")) for role, argument in pairs[1:])
        elif name == "*" and 3 <= len(words) <= 200:
            self.links.extend(("", head, tail, words[0]) for head, tail in combinations(words[1:], 2))
        elif note := _NOTE.fullmatch(line):
            with suppress(ValueError, RecursionError):
                said = json.loads(note[2]).items()
                self.restored[note[1]] = {key: value for key, value in said if type(value) in _RESTORED.get(key, ())}
        else:
            return name[0] in "AMN#"
        return True

    def entities(self) -> list[GivenEntity]:
        return [
            replace(GivenEntity(m[1], min(_offsets(m)), max(_offsets(m)), m[2]), **self.restored.get(m[1], {}))
            for _, m in self.mentions
        ]

    def relations(self) -> list[GivenRelation]:
        def mention(name: str) -> str:
            name = self.triggers.get(name, name)
            return self.restored.get(name, {}).get("id", name)

        return [
            GivenRelation(mention(head), mention(tail), self.restored.get(name, {}).get("label", label))
            for name, head, tail, label in self.links
            if mention(head) != mention(tail)
        ]


def _offsets(mention: re.Match[str]) -> list[int]:
    return [int(offset) for offset in re.split("[ ;]", mention[3])]


def _misplaced(text: str, mentions: list[tuple[int, re.Match[str]]]) -> list[int]:
    """The lines whose quoted words are not at their offsets."""

    def cut(offsets: list[int]) -> str:
        return "".join(text[start:end] for start, end in zip(offsets[::2], offsets[1::2], strict=True))

    return [number for number, m in mentions if m[4] and letters(m[4]) != letters(cut(_offsets(m)))]
