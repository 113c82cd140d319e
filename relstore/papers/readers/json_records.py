"""JSON Lines, and JSON documents that hold one paper, an array of them, or an API's page of results."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from relstore.errors import RelstoreError
from relstore.papers import limits
from relstore.papers.readers.json_fields import paper_fields
from relstore.papers.readers.json_pages import papers_in
from relstore.papers.readers.source import Results, Source

_DECODER = json.JSONDecoder(strict=False)
_ITEM = re.compile(r"[^\s,\[\]\ufeff]")
_REMARK = re.compile(r"(?:#|//|```)[^\r\n]*")  # a comment, or the fence of a block copied from Markdown
_TOO_DEEP = f"the JSON is nested over {limits.MAX_DEPTH} deep, which is the limit"
Values = Iterator[tuple[int, Any]]  # each with its line; a RelstoreError stands for one that is broken


def read(source: Source) -> Results:
    for line, value in _line_values(source.lines()) if _is_json_lines(source) else _document_values(source.text()):
        if isinstance(value, RelstoreError):
            yield source.problem(line, str(value))
            continue
        papers = papers_in(value)
        for number, paper in enumerate(papers, 1):
            place = f"line {line}, record {number}" if len(papers) > 1 else line
            try:
                _check_depth(paper)
                if paper is not None:  # Semantic Scholar's answer for an id that it does not know
                    yield source.record(place, paper_fields(paper, source.full_text))
            except RelstoreError as error:
                yield source.problem(place, str(error))


def _check_depth(value: Any) -> None:
    """The parser itself stops only when the stack is full, which differs between machines."""
    level = [value]
    for _ in range(limits.MAX_DEPTH + 1):
        if not (level := [part for part in level if type(part) in (dict, list)]):
            return
        level = [inner for part in level for inner in (part.values() if type(part) is dict else part)]
    raise RelstoreError(_TOO_DEEP)


def _is_json_lines(source: Source) -> bool:
    """Whether one of the first lines is a whole object, in a file that opens no array or object of many lines."""
    if re.match(rf"\s*(?:{_REMARK.pattern}\n\s*)*" r"(?:\[|\{(?:[^\n]*(?:[\[{]|[^}],))?[ \t]*\n)", source.head()):
        return False
    try:
        return any(
            line.lstrip().startswith("{") and line.rstrip(", \t\r\n").endswith("}")
            for line in islice(source.lines(), 20)
        )
    except RelstoreError:  # a document on one very long line
        return False


def _line_values(lines: Iterable[str]) -> Values:
    for number, line in enumerate(lines, 1):
        if (line := line.strip().strip(",\ufeff")) and not _REMARK.match(line):
            try:
                yield number, _DECODER.decode(line)
            except (ValueError, RecursionError) as error:
                yield number, _broken(error)


def _document_values(text: str) -> Values:
    """The items of a top-level array one by one, so that each has its line and a broken one costs only itself."""
    position = counted = 0
    line = 1
    while item := _ITEM.search(text, position):
        position = item.start()
        if remark := _REMARK.match(text, position):
            position = remark.end()
            continue
        line += text.count("\n", counted, position)
        counted = position
        try:
            value, position = _DECODER.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            # The next item starts a line with the same indentation as this one.
            indent = text[text.rfind("\n", 0, position) + 1 : position].lstrip("[")
            position = text.find(f"\n{indent}{{", position)
            rest = ". Nothing after it could be read" if position < 0 else ""
            yield getattr(error, "lineno", line), RelstoreError(f"{_broken(error)}{rest}")
            if position < 0:
                return
        else:
            yield line, value


def _broken(error: Exception) -> RelstoreError:
    if isinstance(error, RecursionError):
        return RelstoreError(_TOO_DEEP)
    if isinstance(error, json.JSONDecodeError):
        return RelstoreError(f"this is not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})")
    return RelstoreError("this is not valid JSON (a number is too long)")
