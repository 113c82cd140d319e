"""A summary as text in each format, and as files."""

import io
import json
import re
from pathlib import Path

from relstore import tabular
from relstore.errors import RelstoreError
from relstore.export.files import replacing
from relstore.resources import look_up
from relstore.store.queries import Row

RENDERERS = {
    "markdown": "relstore.summaries.markdown:render",
    "latex": "relstore.summaries.latex:render",
    "html": "relstore.web.templating:standalone",
    "json": "relstore.summaries.formats:as_json",
    "csv": "relstore.summaries.formats:as_csv",
}
SUFFIXES = {".md": "markdown", ".tex": "latex", ".html": "html", ".json": "json", ".csv": "csv"}
_COLUMNS = ["rank", "section", "head", "type", "tail", "papers", "confidence", "first_year", "last_year"]


def render(summary: Row, format: str = "markdown") -> str:
    return str(look_up(RENDERERS, format, "format")(summary))


def save(summary: Row, path: Path, format: str | None = None) -> list[Path]:
    """Write the summary in this format, or in the one that the path's suffix names. LaTeX gets a .bib beside it."""
    if not (format := format or SUFFIXES.get(path.suffix.lower())):
        raise RelstoreError(f"{path} names no format. End it in one of {', '.join(SUFFIXES)}, or pass --format.")
    texts = {path: render(summary, format)} if format != "latex" else _with_bibliography(summary, path)
    for target, text in texts.items():
        with replacing(target) as draft:
            draft.write_text(text, encoding="utf-8", newline="")
    return list(texts)


def as_json(summary: Row) -> str:
    return json.dumps(summary, ensure_ascii=False, indent=1) + "\n"


def as_csv(summary: Row) -> str:
    """The claims, each with its best sentence."""
    rows = [
        [*(claim[name] for name in _COLUMNS), claim["evidence"][0]["paper"], claim["evidence"][0]["sentence"]]
        for claim in summary["claims"]
    ]
    tabular.write_csv(text := io.StringIO(), [*_COLUMNS, "paper", "sentence"], rows)
    return text.getvalue()


def _with_bibliography(summary: Row, path: Path) -> dict[Path, str]:
    from relstore.summaries import latex

    # A name of its own keeps it from replacing the .bib that the user has beside their paper.
    name = re.sub(r"[^A-Za-z0-9-]+", "-", path.stem) + "-references"
    return {path: latex.render(summary, name), path.with_name(f"{name}.bib"): latex.entries(summary)}
