"""A JSON object's fields: relstore's own, CSL-JSON, OpenAlex, Semantic Scholar, arXiv, Crossref and their like."""

import json
import re
from contextlib import suppress
from itertools import groupby
from typing import Any

from relstore.errors import RelstoreError
from relstore.papers.fields import Fields, split_authors, split_list
from relstore.papers.readers import sections
from relstore.papers.readers.columns import columns
from relstore.papers.record import GivenEntity, GivenRelation

# Where an object keeps its text: a date, a journal, a keyword, a set of ids, a paragraph.
_TEXT_KEYS = ["date-parts", "created", "display_name", "name", "source", "raw_source_name", "year", "DOI", "doi"]
_TEXT_KEYS += ["keyword", "tag", "text", "value", "literal", "raw", "title"]


def paper_fields(paper: Any, full_text: bool) -> Fields:
    if not isinstance(paper, dict):
        raise RelstoreError('a paper must be a JSON object, such as {"title": "...", "abstract": "..."}')
    values = list(paper.values())
    fields: Any = {}
    for field, places in columns(tuple(paper)).items():
        if field == "keywords":
            fields[field] = [keyword for place in places for keyword in _keywords(values[place])]
            continue
        if field in ("year", "doi"):  # the first value that holds one counts
            fields[field] = " ".join([(_text if field == "year" else _ids)(values[place]) for place in places])
            continue
        for place in places:
            value = values[place]
            if field == "authors":
                value = _authors(value)
            elif field == "abstract" and isinstance(value, str):
                value = uninverted(value)
            elif not isinstance(value, str):
                value = _prose(field, value) if field in ("title", "abstract", "text") else _text(value)
            if value:
                fields[field] = value
                break
    if isinstance(paper.get("body_text"), list):
        fields["body"] = sections.body(_sections(paper["body_text"]), full_text)
    if "versions" in paper:
        fields["year"] += " " + _arxiv_year(fields.get("id", ""))
    if paper.get("entities") is not None and "paperAbstract" not in paper:  # there, Semantic Scholar lists topics
        fields["entities"] = [_entity(item, n) for n, item in enumerate(_objects(paper, "entities"), 1)]
    if paper.get("relations") and ("entities" in fields or "text" in fields):
        fields["relations"] = [_relation(item) for item in _objects(paper, "relations")]
    return fields


def uninverted(abstract: str) -> str:
    """Tables and some dumps hold OpenAlex's inverted index as a string of JSON."""
    if abstract.startswith('{"'):
        with suppress(ValueError, RecursionError):
            return _prose("abstract", json.loads(abstract))
    return abstract


def _sections(paragraphs: list[Any]) -> list[sections.Section]:
    """The body as S2ORC and CORD-19 give it: each paragraph names its "section::subsection"."""
    found = (paragraph for paragraph in paragraphs if isinstance(paragraph, dict))
    runs = groupby(found, key=lambda paragraph: _text(paragraph.get("section")).partition("::")[0])
    return [(heading, [_text(paragraph.get("text")) for paragraph in run]) for heading, run in runs]


def _ids(value: Any) -> str:
    """Where a paper's DOI may be: in a string, in an object, or in any item of a list."""
    return " ".join(map(_text, value)) if isinstance(value, list) else _text(value)


def _text(value: Any, depth: int = 0) -> str:
    """The text of a value, or of the first thing inside it."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool) or depth > 5:
        return ""
    if isinstance(value, int | float):
        return "" if value != value else str(value).removesuffix(".0")
    if isinstance(value, dict):
        return next(filter(None, (_text(value[key], depth + 1) for key in _TEXT_KEYS if key in value)), "")
    return _text(value[0], depth + 1) if value else ""


def _prose(field: str, value: Any) -> str:
    if isinstance(value, dict):
        value = value.get("InvertedIndex", value)
    if isinstance(value, dict) and value and all(isinstance(places, list) for places in value.values()):
        words = [(_text(place).zfill(9), word) for word, places in value.items() for place in places]
        return " ".join(word for _, word in sorted(words))  # OpenAlex's inverted index
    if isinstance(value, list) and field != "title":
        return " ".join(map(_text, value))
    return _text(value)


def _authors(value: Any) -> list[str]:
    if isinstance(value, str):
        return split_authors(value) if value else []
    return [_author(author) for author in value] if isinstance(value, list) else []


def _author(author: Any) -> str:
    if isinstance(author, list):  # arXiv: surname, first names, suffix
        return ", ".join(filter(None, map(_text, author[:2])))
    if isinstance(author, dict):
        for last, first in (
            ("family", "given"),
            ("lastName", "firstName"),
            ("last", "first"),
            ("last_name", "first_name"),
        ):
            if last in author:
                surname = f"{_text(author.get('non-dropping-particle'))} {_text(author[last])}"
                return ", ".join(filter(None, (surname, _text(author.get(first)))))
        return _text(author.get("author")) or _text(author.get("raw_author_name")) or _text(author)
    return _text(author)


def _keywords(value: Any) -> list[str]:
    return list(map(_text, value)) if isinstance(value, list) else split_list(_text(value), ";|\n,")


def _arxiv_year(identifier: str) -> str:
    """An arXiv id starts with the year and month of the first version, which the oldest snapshots do not date."""
    match = re.fullmatch(r"(\d\d)\d\d\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/(\d\d)\d{5}", identifier)
    if not match:
        return ""
    year = match[1] or match[2]
    return f"19{year}" if year > "90" else f"20{year}"


def _objects(paper: dict[str, Any], key: str) -> list[dict[str, Any]]:
    if not isinstance(paper[key], list) or not all(isinstance(item, dict) for item in paper[key]):
        raise RelstoreError(f'"{key}" must be a list of objects')
    return paper[key]


def _entity(item: dict[str, Any], number: int) -> GivenEntity:
    start, end = item.get("start"), item.get("end")
    if type(start) is not int or type(end) is not int:
        raise RelstoreError(f'entity {number} needs whole numbers as "start" and "end"')
    return GivenEntity(_text(item.get("id")) or f"e{number}", start, end, _text(item.get("label") or item.get("type")))


def _relation(item: dict[str, Any]) -> GivenRelation:
    head, tail = _text(item.get("head")), _text(item.get("tail"))
    if not head or not tail:
        raise RelstoreError('a relation needs entity ids as "head" and "tail"')
    return GivenRelation(head, tail, _text(item.get("label", item.get("type"))))
