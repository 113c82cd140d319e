"""The ACL Anthology's XML. A volume's `meta` comes before its papers, and gives them their year and venue."""

import re

from relstore.papers.fields import Fields
from relstore.papers.readers.elements import Element, first_text, person, records
from relstore.papers.readers.source import Results, Source

_ANTHOLOGY_ID = re.compile(r"(?:.*/)?([A-Z]\d\d-\d{4}|\d{4}\.[a-z\d]+-[a-z\d]+\.\d+)(?:\.pdf|/)?")


def read(source: Source) -> Results:
    volume = {"year": "", "venue": ""}

    def fields(element: Element) -> Fields | None:
        if element.tag == "meta":
            volume.update(year=first_text(element, "year"), venue=first_text(element, "booktitle", "venue"))
            return None
        for formula in element.iter("tex-math"):
            formula.text = f"\\({formula.text or ' '}\\)"
        return {
            "id": _id(element),
            "title": first_text(element, "title"),
            "abstract": first_text(element, "abstract"),
            "year": first_text(element, "year") or volume["year"],
            "venue": first_text(element, "booktitle") or volume["venue"],
            "doi": first_text(element, "doi"),
            "authors": [person(author, "last", "first") for author in element.iterfind("author")],
        }

    return records(source, ("paper", "meta"), fields)


def _id(paper: Element) -> str:
    """The URL of a paper that is hosted elsewhere ends in a name, such as 12_paper.pdf, that recurs each year."""
    match = _ANTHOLOGY_ID.fullmatch(first_text(paper, "url"))
    return match[1] if match else first_text(paper, "bibkey")
