"""The ACL Anthology's XML. A volume's `meta` comes before its papers, and gives them their year and venue."""

from relstore.papers.fields import Fields
from relstore.papers.readers.elements import Element, first_text, person, records
from relstore.papers.readers.source import Results, Source


def read(source: Source) -> Results:
    volume = {"year": "", "venue": ""}

    def fields(element: Element) -> Fields | None:
        if element.tag == "meta":
            volume.update(year=first_text(element, "year"), venue=first_text(element, "booktitle", "venue"))
            return None
        for formula in element.iter("tex-math"):
            formula.text = f"\\({formula.text or ' '}\\)"
        return {
            "id": first_text(element, "url", "bibkey").rstrip("/").rpartition("/")[2].removesuffix(".pdf"),
            "title": first_text(element, "title"),
            "abstract": first_text(element, "abstract"),
            "year": first_text(element, "year") or volume["year"],
            "venue": first_text(element, "booktitle") or volume["venue"],
            "doi": first_text(element, "doi"),
            "authors": [person(author, "last", "first") for author in element.iterfind("author")],
        }

    return records(source, ("paper", "meta"), fields)
