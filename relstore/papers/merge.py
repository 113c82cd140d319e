"""One paper from its records."""

from typing import Any

from relstore.papers.identity import Entry


def merge(entries: list[Entry]) -> dict[str, Any]:
    """The columns of the `paper` table: the longest text and abstract, all keywords, and the rest from the fullest."""
    ranked = sorted(entries, key=lambda e: (-len(e.full_text), e.given_id is None, e.digest))
    fullest = ranked[0]
    keywords: dict[str, str] = {}
    for entry in ranked:
        for keyword in entry.keywords:
            keywords.setdefault(keyword.casefold(), keyword)
    return {
        "label": next((e.given_id for e in ranked if e.given_id), fullest.label),
        "fingerprint": fullest.digest,
        "text": fullest.full_text,
        "title": next((e.title for e in ranked if e.title), ""),
        "abstract": max((e.abstract for e in ranked), key=len),
        "year": next((e.year for e in ranked if e.year), None),
        "venue": next((e.venue for e in ranked if e.venue), None),
        "doi": next((e.doi for e in ranked if e.doi), None),
        "authors": max((e.authors for e in ranked), key=len),
        "keywords": list(keywords.values()),
        "english": fullest.english,
        "annotation": fullest.annotation,
    }
