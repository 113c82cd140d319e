"""Write rows as JSON or CSV, for the terminal and for files alike."""

import csv
import json
import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, TextIO

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_json(file: TextIO, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """An array of objects, one to a line."""
    file.write("[")
    for place, row in enumerate(rows):
        file.write((",\n " if place else "") + as_json(dict(zip(columns, row, strict=True))))
    file.write("]\n")


def write_csv(file: TextIO, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    writer = csv.writer(file)
    writer.writerow(map(_spreadsheet_cell, columns))
    writer.writerows(map(_spreadsheet_cell, row) for row in rows)


def as_json(value: Any) -> str:
    return json.dumps(_plain(value), ensure_ascii=False)


def as_text(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool() | dict():
            return as_json(value)
        case list() | tuple():
            return "; ".join(map(as_text, value))
    return str(_plain(value))


def _spreadsheet_cell(value: Any) -> str:
    text = as_text(value)
    formula = text.lstrip(" ").startswith(_FORMULA_STARTS) and not isinstance(value, int | float | Decimal)
    return f"'{text}" if formula else text


def _plain(value: Any) -> Any:
    """The value as something that JSON has."""
    match value:
        case None | str() | int():
            return value
        case float() | Decimal():
            whole = isinstance(value, Decimal) and value.is_finite() and value == int(value)
            return int(value) if whole else float(value) if math.isfinite(value) else str(value)
        case dict():
            return {key: _plain(item) for key, item in value.items()}
        case list() | tuple():
            return [_plain(item) for item in value]
        case bytes():
            return value.hex()
    return str(value)
