"""The formats of `export`, by name."""

from pathlib import Path

# Each writes rows to one file.
WRITERS = {
    "csv": "relstore.export.flat:write_csv",
    "json": "relstore.export.flat:write_json",
    "jsonl": "relstore.export.flat:write_jsonl",
    "parquet": "relstore.export.flat:write_parquet",
    "graphml": "relstore.export.graphml:write",
    "turtle": "relstore.export.turtle:write",
}
# Each fills a folder with annotated papers.
ANNOTATIONS = {"brat": "relstore.export.brat:write", "task7": "relstore.export.task7:write"}


def format_of(path: Path) -> str | None:
    suffix = path.suffix.lower().removeprefix(".")
    return "turtle" if suffix == "ttl" else suffix if suffix in WRITERS else None
