"""PubMed XML: articles and book chapters, from a search, the API or the baseline files."""

from relstore.papers.fields import Fields
from relstore.papers.readers.elements import Element, first_text, records, text_of
from relstore.papers.readers.source import Results, Source


def read(source: Source) -> Results:
    in_articles = "<PubmedArticle" in source.head() or "<PubmedBookArticle" in source.head()
    return records(source, ("PubmedArticle", "PubmedBookArticle") if in_articles else ("MedlineCitation",), _fields)


def _fields(record: Element) -> Fields:
    # Children are taken by tag, since that is several times as fast as searching by path.
    citation = _children(record if record.tag == "MedlineCitation" or not len(record) else record[0])
    article = _children(citation.get("Article")) or citation
    journal: Element = article.get("Journal", article.get("Book", record))
    abstract: Element = article.get("Abstract", citation.get("OtherAbstract", ()))
    ids = (place for tag in ("ArticleIdList", "Article") for part in record for place in part.iterchildren(tag))
    dois = (node for place in ids for node in place if "doi" in (node.get("IdType"), node.get("EIdType")))
    title = text_of(article.get("ArticleTitle")).strip()
    if title in ("", "[Not Available]."):
        title = text_of(article.get("VernacularTitle")) or first_text(journal, "BookTitle") or title
    return {
        "id": text_of(citation.get("PMID")),
        "title": title,
        "abstract": " ".join([text_of(part) for part in abstract if part.tag == "AbstractText"]),
        "year": " ".join([part.text or "" for date in journal.iter("PubDate") for part in date]),
        "venue": first_text(journal, "Title", "ISOAbbreviation", "BookTitle"),
        "doi": text_of(next(dois, None)),
        "authors": [_author(_children(author)) for author in article.get("AuthorList", ())],
        "keywords": [text_of(keyword) for keyword in record.iter("Keyword")]
        + [text_of(heading[0]) for heading in citation.get("MeshHeadingList", ()) if len(heading)],
    }


def _children(element: Element) -> dict[str, Element]:
    return {} if element is None else {child.tag: child for child in reversed(element)}


def _author(parts: dict[str, Element]) -> str:
    if "LastName" not in parts:
        return text_of(parts.get("CollectiveName"))
    return f"{text_of(parts['LastName'])}, {text_of(parts.get('ForeName', parts.get('Initials')))}".rstrip(", ")
