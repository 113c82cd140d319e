"""EndNote's XML, which Zotero and Mendeley write too."""

from relstore.papers.fields import Fields
from relstore.papers.readers.elements import Element, first_text, records, text_of
from relstore.papers.readers.source import Results, Source


def read(source: Source) -> Results:
    return records(source, ("record",), _fields)


def _fields(record: Element) -> Fields:
    return {
        "id": first_text(record, "accession-num", "rec-number"),
        "title": first_text(record, "titles/title"),
        "abstract": first_text(record, "abstract"),
        "year": first_text(record, "dates/year", "dates/pub-dates/date"),
        "venue": first_text(record, "titles/secondary-title", "periodical/full-title"),
        "doi": first_text(record, "electronic-resource-num"),
        "authors": [text_of(author) for author in record.iterfind("contributors/authors/author")],
        "keywords": [text_of(keyword) for keyword in record.iterfind("keywords/keyword")],
    }
