"""From the fields that a reader found to a checked, cleaned record."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import NotRequired, TypedDict
from urllib.parse import unquote

from relstore.errors import RelstoreError
from relstore.papers import limits
from relstore.papers.cleaning import clean, clean_abstract, storable, unescaped
from relstore.papers.language import is_english
from relstore.papers.record import GivenEntity, GivenRelation, Record

_DOI = re.compile(r"10\.\d{3,9}(?:\.\d+)*/[^\s\"]+")
_YEAR = re.compile(r"(?<!\d)(\d{4})(?:[01]\d[0-3]\d)?(?!\d)")
# What spreadsheets make of a year or a date: "2,019", or the days since the last but one of 1899.
_GROUPED_YEAR = re.compile(r"\s*([12])[,.'’\s](\d{3})(?!\S)")
_DAY_NUMBER = re.compile(r"\s*([1-5]\d{4})(?:[.,]\d+)?\s*$")


class Fields(TypedDict):
    """A paper's fields as its file wrote them. `text` is kept as it is; `body` holds a full text's paragraphs."""

    id: NotRequired[str]
    title: NotRequired[str]
    abstract: NotRequired[str]
    text: NotRequired[str]
    body: NotRequired[Sequence[str]]
    year: NotRequired[str]
    venue: NotRequired[str]
    doi: NotRequired[str]
    authors: NotRequired[Sequence[str]]
    keywords: NotRequired[Sequence[str]]
    entities: NotRequired[Sequence[GivenEntity]]
    relations: NotRequired[Sequence[GivenRelation]]


def make_record(source: str, place: str, fields: Fields, format: str = "") -> Record:
    """Raises RelstoreError, with the cause alone, where the fields make no paper."""
    title, abstract, text = fields.get("title", ""), fields.get("abstract", ""), fields.get("text", "")
    body = fields.get("body", ())
    _check_length("text", max(len(text), len(abstract) + sum(map(len, body))), limits.MAX_TEXT)
    _check_length("title", len(title), limits.MAX_TEXT)
    title, abstract = clean(title), clean_abstract(abstract)
    _check_length("title", len(title), limits.MAX_TITLE)
    has_text = bool(text) and not text.isspace()
    text = storable(text) if has_text else "\n\n".join(filter(None, (title, abstract, *map(clean, body))))
    if not text:
        raise RelstoreError("the record has no title, abstract or text")
    entities, relations = fields.get("entities"), fields.get("relations", ())
    if entities is not None:
        if not has_text:  # offsets count in the text as it was written, so nothing may be cleaned away
            text = storable("\n\n".join(filter(None, (fields.get("title"), fields.get("abstract")))))
        entities = _checked_entities(entities, len(text))
    return Record(
        source,
        place,
        _identifier("id", fields.get("id", "").strip()) or None,
        title,
        abstract,
        text,
        parse_year(fields.get("year", "")),
        clean(fields.get("venue", "")[: limits.MAX_NAME]) or None,
        normalise_doi(fields.get("doi", "")),
        _names(fields.get("authors", ())),
        tuple(dict.fromkeys(_names(fields.get("keywords", ())))),
        is_english(text),
        entities,
        _checked_relations(relations, entities or ()) if relations else (),
        format,
    )


def parse_year(text: str) -> int | None:
    """The first plausible year in a date of any spelling. Two digits say too little."""
    if grouped := _GROUPED_YEAR.match(text):
        text = grouped[1] + grouped[2]
    elif days := _DAY_NUMBER.match(text):
        return (date(1899, 12, 30) + timedelta(int(days[1]))).year
    for year in map(int, _YEAR.findall(text[:200])):
        if limits.FIRST_YEAR <= year <= limits.LAST_YEAR:
            return year
    return None


def normalise_doi(text: str) -> str | None:
    """Lower case, with no prefix, escapes or closing punctuation. None where `text` holds no DOI."""
    if not text or not (
        match := _DOI.search(unquote(text[:2_000]).replace("\\", "").replace("{", "").replace("}", ""))
    ):
        return None
    doi = storable(match[0]).rstrip(".,;").lower()
    if doi.endswith((")", "]")) and doi.count("(") + doi.count("[") < doi.count(")") + doi.count("]"):
        doi = doi[:-1]
    return doi if len(doi) <= limits.MAX_ID else None


def split_list(text: str, separators: str = ";|\n") -> list[str]:
    """A list written in one field, split at the first of `separators` that it holds."""
    text = unescaped(text)  # the semicolon of "M&uuml;ller" parts nothing
    for separator in separators:
        if separator in text:
            return text.split(separator)
    return [text]


def split_authors(text: str) -> list[str]:
    """Names in one field. Commas part names ("Lee K., Wu J.") unless they part surname and initials ("Lee, K.")."""
    if len(names := split_list(text)) > 1:
        return names
    text = names[0]
    if all(name.count(",") == 1 for name in text.split(" and ")) and " " not in text.partition(",")[0].strip():
        return text.split(" and ")
    names = []
    for part in re.split(r",? (?:and|&) |,", text):
        if names and re.fullmatch(r"(?:[ -]?[A-Z]\.)+ ?| ?Jr\.?", part):
            names[-1] += f",{part}"
        else:
            names.append(part)
    return names


def _names(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(filter(None, [clean(name[: limits.MAX_NAME]) for name in names[: limits.MAX_NAMES]]))


def _check_length(what: str, length: int, limit: int) -> None:
    if length > limit:
        raise RelstoreError(f"the {what} has {length:,} characters, over the limit of {limit:,}")


def _identifier(what: str, text: str) -> str:
    _check_length(what, len(text), limits.MAX_ID)
    return storable(text)


def _label(label: str | None) -> str | None:
    return _identifier("label", label) if label else None


def _check_count(what: str, items: Sequence[object]) -> None:
    if len(items) > limits.MAX_ANNOTATIONS:
        raise RelstoreError(f"the paper has {len(items):,} {what}, over the limit of {limits.MAX_ANNOTATIONS:,}")


def _checked_entities(entities: Sequence[GivenEntity], length: int) -> tuple[GivenEntity, ...]:
    _check_count("entities", entities)
    checked: dict[str, GivenEntity] = {}
    for entity in entities:
        name = _identifier("entity id", entity.id)
        if name in checked:
            raise RelstoreError(f"two entities have the id {name!r}")
        if not 0 <= entity.start < entity.end <= length:
            raise RelstoreError(
                f"entity {name!r} runs from {entity.start} to {entity.end}, which is no span of a text of"
                f" {length} characters (offsets count characters from 0, end exclusive)"
            )
        checked[name] = GivenEntity(name, entity.start, entity.end, _label(entity.label))
    return tuple(checked.values())


def _checked_relations(
    relations: Sequence[GivenRelation], entities: Iterable[GivenEntity]
) -> tuple[GivenRelation, ...]:
    _check_count("relations", relations)
    known = {entity.id for entity in entities}
    checked = [GivenRelation(storable(r.head), storable(r.tail), _label(r.label)) for r in relations]
    for relation in checked:
        for name in relation.head, relation.tail:
            if name not in known:
                raise RelstoreError(f"a relation names the entity {name[: limits.MAX_ID]!r}, which the paper lacks")
        if relation.head == relation.tail:
            raise RelstoreError(f"a relation has the entity {relation.head!r} as both head and tail")
    return tuple(dict.fromkeys(checked))
