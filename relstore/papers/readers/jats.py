"""JATS and the older NLM XML: full texts from PubMed Central, Europe PMC and publishers."""

from collections.abc import Iterator
from functools import partial

from relstore.papers.fields import Fields
from relstore.papers.readers import sections
from relstore.papers.readers.elements import Element, first_text, person, records, text_of
from relstore.papers.readers.source import Results, Source

_BLOCKS = ("list", "disp-quote", "def-list")  # these may stand inside a paragraph, and have paragraphs of their own
_NO_PROSE = {"fig", "fig-group", "table-wrap", "disp-formula", "tex-math", "fn", "ref-list", "supplementary-material"}
_NO_PROSE |= {"label", "title", "object-id", "boxed-text", "media", "ack", "fn-group", *_BLOCKS}


def read(source: Source) -> Results:
    return records(source, ("article",), partial(_fields, full_text=source.full_text))


def _fields(article: Element, full_text: bool) -> Fields:
    meta = article.find("front/article-meta")
    if meta is None:
        return {"title": ""}
    for reference in list(article.iter("xref")):
        if reference.get("ref-type") in ("bibr", "fn") and not any(map(str.isalpha, text_of(reference))):
            reference.clear(keep_tail=True)
            raised = reference.getparent()
            if raised is not None and raised.tag == "sup" and not any(map(str.isalnum, text_of(raised))):
                raised.clear(keep_tail=True)  # the commas and dashes between citations
    for element in list(article.iter("break", "{*}annotation", "{*}annotation-xml")):
        element.clear(keep_tail=True)
        element.text = " " if element.tag == "break" else ""
    # Abstracts with a type are teasers, highlights and summaries for lay readers.
    abstracts = sorted(meta.iterfind("abstract"), key=lambda abstract: abstract.get("abstract-type") is not None)
    authors = [c for c in meta.iterfind("contrib-group/contrib") if c.get("contrib-type", "author") == "author"]
    dates = [f"pub-date[@pub-type='{kind}']/year" for kind in ("ppub", "epub-ppub", "collection", "epub")]
    return {
        "id": first_text(meta, *(f"article-id[@pub-id-type='{kind}']" for kind in ("pmid", "pmcid", "pmc"))),
        "title": text_of(meta.find("title-group/article-title"), ("xref", "fn", "tex-math")),
        "abstract": (" ".join(_paragraphs(abstracts[0])) or text_of(abstracts[0], _NO_PROSE)) if abstracts else "",
        "body": sections.body(_sections(article.find("body")), full_text),
        "year": first_text(meta, *dates, "pub-date/year", "permissions/copyright-year"),
        "venue": first_text(article, "front/journal-meta//journal-title", "front/journal-meta/journal-id"),
        "doi": first_text(meta, "article-id[@pub-id-type='doi']"),
        "authors": [
            person(author, ".//surname", ".//given-names") or first_text(author, "collab") for author in authors
        ],
        "keywords": [text_of(keyword) for keyword in meta.iterfind("kwd-group/kwd")],
    }


def _sections(body: Element) -> Iterator[sections.Section]:
    if body is not None:
        yield "", [text_of(paragraph, _NO_PROSE) for paragraph in body.iterfind("p")]
        for section in body.iterfind("sec"):
            yield first_text(section, "title"), list(_paragraphs(section))


def _paragraphs(element: Element) -> Iterator[str]:
    for child in element:
        if child.tag == "p":
            yield text_of(child, _NO_PROSE)
        if child.tag in _BLOCKS or child.tag not in _NO_PROSE:
            yield from _paragraphs(child)
