"""TEI as GROBID writes it."""

from functools import partial

from relstore.papers.fields import Fields
from relstore.papers.readers import sections
from relstore.papers.readers.elements import Element, first_text, person, records, text_of
from relstore.papers.readers.source import Results, Source

_NO_PROSE = frozenset(["formula", "figure", "note", "listBibl"])
_PUBLICATION = "teiHeader/fileDesc/sourceDesc/biblStruct"


def read(source: Source) -> Results:
    return records(source, ("TEI",), partial(_fields, full_text=source.full_text))


def _fields(paper: Element, full_text: bool) -> Fields:
    for reference in paper.iter("ref"):
        if reference.get("type") in ("bibr", "foot") and not any(map(str.isalpha, text_of(reference))):
            reference.clear(keep_tail=True)
    for sentence in paper.iter("s"):
        sentence.tail = f" {sentence.tail or ''}"
    dates = paper.findall("teiHeader/fileDesc/publicationStmt/date") + paper.findall(f"{_PUBLICATION}//imprint/date")
    places = paper.findall("teiHeader/profileDesc/abstract") + paper.findall("text/front/div[@type='abstract']")
    abstracts = (" ".join(_paragraphs(place)) or text_of(place).strip() for place in places)
    return {
        "title": first_text(paper, "teiHeader/fileDesc/titleStmt/title", f"{_PUBLICATION}/analytic/title"),
        "abstract": next(filter(None, abstracts), ""),
        "body": sections.body(_sections(paper), full_text),
        "year": " ".join(date.get("when") or text_of(date) for date in dates),
        "venue": first_text(paper, f"{_PUBLICATION}/monogr/title"),
        "doi": first_text(paper, f"{_PUBLICATION}//idno[@type='DOI']", f"{_PUBLICATION}//idno[@type='doi']"),
        "authors": [person(name, "surname", "forename") for name in paper.iterfind(f"{_PUBLICATION}//author/persName")],
        "keywords": [text_of(term) for term in paper.iterfind("teiHeader/profileDesc/textClass/keywords/term")],
    }


def _sections(paper: Element) -> list[tuple[str, list[str]]]:
    """GROBID lists subsections beside their section: only their numbers tell them apart."""
    found: list[tuple[str, list[str]]] = []
    for division in paper.iterfind("text/body/div"):
        head = division.find("head")
        if not found or (head is not None and "." not in head.get("n", "").rstrip(".")):
            found.append((text_of(head), []))
        found[-1][1].extend(_paragraphs(division))
    return found


def _paragraphs(element: Element) -> list[str]:
    return [text_of(paragraph, _NO_PROSE) for paragraph in element.iter("p")]
