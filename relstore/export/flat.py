"""Rows as CSV, JSON, JSON Lines, Parquet and data frames."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO, TextIO

from relstore import tabular
from relstore.errors import require
from relstore.export.rows import Rows

_ARROW_TYPES = {
    "text": "string",
    "int2": "int16",
    "int4": "int32",
    "int8": "int64",
    "float4": "float64",
    "bool": "bool",
}


@contextmanager
def as_text(file: BinaryIO) -> Iterator[TextIO]:
    """The file as UTF-8, whatever the locale. It is left open."""
    text = io.TextIOWrapper(file, encoding="utf-8", newline="")
    try:
        yield text
    finally:
        text.detach()


def write_csv(rows: Rows, file: BinaryIO) -> None:
    with as_text(file) as text:
        tabular.write_csv(text, list(rows.types), rows.values())


def write_json(rows: Rows, file: BinaryIO) -> None:
    with as_text(file) as text:
        tabular.write_json(text, list(rows.types), rows.values())


def write_jsonl(rows: Rows, file: BinaryIO) -> None:
    file.writelines(f"{tabular.as_json(row)}\n".encode() for row in rows)


def write_parquet(rows: Rows, file: BinaryIO) -> None:
    batches = _arrow(rows)
    with require("pyarrow.parquet", "frames").ParquetWriter(file, batches.schema) as writer:
        for batch in batches:
            writer.write_batch(batch)


def frame(rows: Rows) -> Any:
    """A pandas DataFrame. Whole numbers stay whole where some are missing."""
    pandas = require("pandas", "frames")
    return _arrow(rows).read_pandas(types_mapper=pandas.ArrowDtype)


def _arrow(rows: Rows) -> Any:
    arrow = require("pyarrow", "frames")
    schema = arrow.schema([(name, arrow.type_for_alias(_ARROW_TYPES[kind])) for name, kind in rows.types.items()])
    batches = (arrow.record_batch(list(zip(*batch, strict=True)), schema=schema) for batch in rows.in_batches())
    return arrow.RecordBatchReader.from_batches(schema, batches)
