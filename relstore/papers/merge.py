"""One paper from its records."""

from typing import Any

from relstore.papers.identity import Entry


def merge(entries: list[Entry]) -> dict[str, Any]:
    """The columns of the `paper` table: the longest text and abstract, all keywords, and the rest from the fullest."""
    ranked = sorted(entries, key=lambda e: (-len(e.full_text), e.given_id is None, e.digest))
    fullest = best = ranked[0]
    for other in ranked[1:]:
        best = best._replace(
            **{
                name: getattr(best, name) or getattr(other, name)
                for name in ("given_id", "title", "year", "venue", "doi")
            },
            abstract=max(best.abstract, other.abstract, key=len),
            authors=max(best.authors, other.authors, key=len),
            keywords=best.keywords + other.keywords,
        )
    keywords: dict[str, str] = {}
    for keyword in best.keywords:
        keywords.setdefault(keyword.casefold(), keyword)
    return {
        "label": best.label,
        "fingerprint": fullest.digest,
        "text": fullest.full_text,
        "title": best.title,
        "abstract": best.abstract,
        "year": best.year,
        "venue": best.venue,
        "doi": best.doi,
        "authors": best.authors,
        "keywords": list(keywords.values()),
        "english": fullest.english,
        "annotation": fullest.annotation,
    }
