"""Where the papers lie in a JSON value: APIs wrap them in pages, and data frames store them column by column."""

from typing import Any

from relstore.papers.readers.columns import TEXT_FIELDS, columns

_WRAPPERS = ["results", "data", "items", "papers", "records", "documents", "articles", "message", "resultList"]
_WRAPPERS += ["result", "references", "recommendedPapers", "search-results", "entry", "response", "docs"]
# Where the object for one paper keeps the paper itself, or most of its fields.
_INNER = ("citingPaper", "citedPaper", "metadata", "pdf_parse")


def papers_in(value: Any) -> list[Any]:
    """The papers in a JSON value that is one paper, a list, or a page of results."""
    for _ in range(3):
        if not isinstance(value, dict) or _is_paper(value):
            break
        value = next((value[key] for key in _WRAPPERS if isinstance(value.get(key), list | dict)), value)
    papers = value if isinstance(value, list) else _tabulated(value) if isinstance(value, dict) else [value]
    return [_flat(paper) if isinstance(paper, dict) else paper for paper in papers]


def _is_paper(value: Any) -> bool:
    return isinstance(value, dict) and not TEXT_FIELDS.isdisjoint(columns(tuple(value)))


def _flat(paper: dict[str, Any]) -> dict[str, Any]:
    """An outer field goes before an inner one of the same name."""
    for key in _INNER:
        if isinstance(inner := paper.get(key), dict):
            paper = inner | {name: value for name, value in paper.items() if value or name not in inner}
    return paper


def _tabulated(value: dict[str, Any]) -> list[Any]:
    """The papers of an object that lists them by their ids or by columns, or else the object as one paper."""
    parts = list(value.values())
    if len(parts) > 1 and all(isinstance(part, list) and len(part) == len(parts[0]) > 1 for part in parts):
        return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
    if not parts or not all(isinstance(part, dict) for part in parts) or any(key in value for key in _INNER):
        return [value]
    if all(map(_is_paper, parts)):
        return [{"id": name} | paper for name, paper in value.items()]
    if _is_paper(value) and all(part.keys() == parts[0].keys() for part in parts) and set(parts[0]) != {"value"}:
        return [{name: column[row] for name, column in value.items()} for row in parts[0]]
    return [value]
