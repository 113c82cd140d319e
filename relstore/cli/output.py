"""Print rows as a table, JSON or CSV. Whatever the rows hold stays text."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from relstore.cli.options import option
from relstore.progress import printable

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

LONG_TABLE = 500  # rows; past this a table is laid out by plain padding, which is far quicker


def print_rows(
    rows: Sequence[Mapping[str, Any]], columns: Sequence[str] | None = None, title: str | None = None
) -> None:
    """Print in the format that --format names. `columns` is by default the keys of the first row."""
    from relstore import tabular

    columns = columns or (list(rows[0]) if rows else [])
    values = [[row[name] for name in columns] for row in rows]
    match option("format", "table"):
        case "json":
            tabular.write_json(sys.stdout, columns, values)
        case "csv":
            tabular.write_csv(sys.stdout, columns, values)
        case _ if len(rows) > LONG_TABLE:
            _print_padded([list(columns), *([" ".join(cell(value).split()) for value in row] for row in values)])
        case _ if columns:
            console().print(table(columns, values, title))


def wants_table() -> bool:
    return bool(option("format", "table") == "table")


def console() -> Console:
    """Standard output, with no markup read from text. Output to a file or a pipe is wrapped less."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 160)


def table(columns: Sequence[str], rows: Sequence[Sequence[Any]], title: str | None = None) -> Table:
    from numbers import Number

    from rich import box
    from rich.table import Table
    from rich.text import Text

    made = Table(
        box=box.SIMPLE_HEAD, title=title and Text(printable(title), "bold"), title_justify="left", show_edge=False
    )
    for place, name in enumerate(columns):
        numeric = any(isinstance(row[place], Number) and not isinstance(row[place], bool) for row in rows)
        made.add_column(Text(printable(name)), justify="right" if numeric else "left", overflow="fold", no_wrap=numeric)
    for row in rows:
        made.add_row(*(value if isinstance(value, Text) else Text(cell(value)) for value in row))
    return made


def cell(value: Any) -> str:
    from relstore.tabular import as_text

    return printable(f"{value:.4g}" if isinstance(value, float) and abs(value) < 1000 else as_text(value))


def _print_padded(rows: list[list[str]]) -> None:
    columns: Iterable[tuple[str, ...]] = zip(*rows, strict=True)
    widths = [min(max(map(len, column)), 60) for column in columns]
    sys.stdout.writelines("  ".join(map(str.ljust, row, widths, strict=True)).rstrip() + "\n" for row in rows)
