"""arXiv's XML: the API's Atom feed, and the `arXiv` and `arXivRaw` records of OAI-PMH. Its snapshots are JSON."""

import re

from relstore.papers.fields import Fields, split_authors
from relstore.papers.readers.elements import Element, first_text, person, records, text_of
from relstore.papers.readers.source import Results, Source


def read(source: Source) -> Results:
    return records(source, ("entry", "arXiv", "arXivRaw"), _fields)


def _fields(entry: Element) -> Fields:
    authors = [text_of(name) for name in entry.iterfind("author/name")]
    authors += [person(author, "keyname", "forenames") for author in entry.iterfind("authors/author")]
    return {
        "id": re.sub(r"^.*/abs/|v\d+$", "", first_text(entry, "id")),
        "title": first_text(entry, "title"),
        "abstract": first_text(entry, "summary", "abstract"),
        "year": first_text(entry, "published", "created", "version/date"),
        "venue": first_text(entry, "{*}journal_ref", "journal-ref"),
        "doi": first_text(entry, "{*}doi"),
        "authors": authors or split_authors(first_text(entry, "authors")),
    }
